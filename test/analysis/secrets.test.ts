import { describe, expect, test } from 'vitest'
import { maskSecrets } from '../../src/analysis/secrets.ts'
import { summaryOf } from '../../src/analysis/summary.ts'
import { analysisOf, bash, offered, patterns, pwsh, write } from './support.ts'

describe('a secret', () => {
  test.each([
    'API_TOKEN=dummy123 ./deploy.sh',
    'export AWS_SECRET_ACCESS_KEY="a dummy123"; rm a',
    'env PGPASSWORD=dummy123 psql -f a.sql',
    'DB_PASS=a\\ dummy123 make',
    'TOKEN=dummy123; rm "$TOKEN"',
    'DATABASE_URL=postgres://ada:dummy123@db/app npm run migrate',
    'some-tool --password dummy123',
    'some-tool login --api-key=dummy123',
    'curl -X POST -H "Authorization: Bearer dummy123" https://example.com',
    "curl -X POST -H 'X-Api-Key: dummy123' https://example.com",
    'curl -su ada:dummy123 -X POST https://example.com',
    'curl -d \'{"password": "dummy123"}\' https://example.com',
    'curl -d "{\\"token\\":\\"dummy123\\"}" https://example.com',
    "curl -O 'https://example.com/a?b=1&access_token=dummy123'",
    'git clone https://ada:dummy123@example.com/a.git',
    'mysql -u root -pdummy123 app',
    'sshpass -p dummy123 ssh box',
    'docker login -u ada -p dummy123',
    'echo dummy123 | docker login --password-stdin',
    'npm config set //example.com/:_authToken dummy123',
    'aws configure set aws_secret_access_key dummy123',
    'gh secret set DEPLOY --body dummy123',
    'kubectl create secret generic a --from-literal=password=dummy123',
    `kubectl create secret generic a --from-literal=url=dummy123 --from-literal 'b=dummy123' --from-literal=c="a dummy123"`,
    'curl -d a https://discord.com/api/webhooks/123/dummy123dummy123',
    'some-tool ghp_dummy123dummy123dummy123',
    'make deploy TOKEN=dummy123',
    'curl -X POST \\\n  -u ada:dummy123 https://example.com',
    'mysql -h db \\\n  -u root -pdummy123',
    'some-tool --token \\\n  dummy123',
    `psql -c "ALTER USER app WITH PASSWORD 'dummy123'"`,
    `mysql -e "CREATE USER a IDENTIFIED BY 'dummy123'"`,
    'htpasswd -b users ada dummy123',
    'htpasswd -nb ada dummy123',
    'redis-cli AUTH dummy123',
    'http -a ada:dummy123 POST example.com',
    'ssh-keygen -f id -N dummy123',
    'psql postgres://ada:a/dummy123@db/app -f a.sql',
    'DB_PW=dummy123 DBPASS=dummy123 STRIPE_KEY_LIVE=dummy123 make',
    'API_TOKEN=${API_TOKEN:-dummy123} make',
    'twine upload -p dummy123 dist/a.whl',
    'keytool -genkey -storepass dummy123',
    'cargo login dummy123',
    `python -c "import os; os.environ['API_KEY']='dummy123'"`,
    `python -c "os.environ.setdefault('API_KEY', 'dummy123')"`,
    `node -e 'process.env["DB_PASSWORD"] = "dummy123"'`,
    `ruby -e "login :secret => 'dummy123'"`,
    `curl -d '{"password" : "dummy123"}' https://example.com`,
    `curl -d '{"password":";dummy123"}' https://example.com`,
    `curl -d '{"otp":"dummy123"}' https://example.com`,
    `curl -d a -H 'Cookie: a=1; session=dummy123' https://example.com`,
    'npm publish --otp dummy123',
    'redis-server --requirepass dummy123',
    'vault login hvs.dummy123',
    'vault login -method=token dummy123',
    'redis-cli CONFIG SET requirepass dummy123',
    'openssl enc -k dummy123 -out a',
    `curl -d '{"pin":"dummy123"}' https://example.com`,
    "curl -d '<password>dummy123</password>' https://example.com",
    'some-tool hvs.dummy123dummy123dummy123',
    'curl -d a https://discord.com/api/webhooks/123456789012/dummy123',
    'curl -d a https://open.feishu.cn/open-apis/bot/v2/hook/dummy123',
    'curl -d a https://a.webhook.office.com/webhookb2/a@b/IncomingWebhook/dummy123',
    'curl -d a https://api.telegram.org/bot123:dummy123/sendMessage',
    'curl -d a https://chat.example.com/hooks/dummy123dummy123dummy123',
    'az keyvault secret set --name a --value dummy123',
    'echo dummy123 | wrangler secret put KEY',
    'docker login --password-stdin <<< dummy123',
  ])('in %s reaches no summary or pattern', async command => {
    const seen = [(await analysisOf(bash(command))).summary, ...(await patterns(bash(command)))].join('\n')
    expect(seen).toContain('***')
    expect(seen).not.toMatch(/dummy123|sha256:/)
  })

  test.each(["$env:API_TOKEN = 'dummy123'; rm a", 'ConvertTo-SecureString -AsPlainText "dummy123" -Force'])(
    'in %s is masked',
    async command => expect((await analysisOf(pwsh(command))).summary).not.toContain('dummy123'),
  )

  test('that an exact pattern would need leaves the call to be allowed once', async () => {
    expect(await offered(bash('curl -X POST -u ada:dummy123 https://example.com && make a'))).toEqual([])
  })

  test('typed at a prompt in a terminal is neither logged nor remembered', async () => {
    const typed = text => ({ tool: 'terminal_send', arguments: { text } })
    expect([(await analysisOf(typed('dummy123'))).summary, await offered(typed('dummy123'))]).toEqual(['***', []])
    expect((await analysisOf(typed('make'))).summary).toBe('make')
  })

  test('that a wildcard stands for is no obstacle', async () => {
    expect(await patterns(bash('API_TOKEN=dummy123 ./deploy.sh'))).toEqual(['bash(./deploy.sh *)'])
  })

  test.each([
    'curl -H "Authorization: Bearer $TOKEN" https://example.com:8080/a',
    'git log --author=ada -- src/token.ts',
    'some-tool --max-tokens 100 --password-file a.txt',
    'mkdir -p keys && docker run -p 80:80 a',
    'kubectl get secret a',
    "grep -c 'TOKEN=' README.md; rm README.md",
    `grep "password: " a && rm "b"`,
    "grep '^SECRET='|wc; rm 'b'",
    "grep -e '-----BEGIN PRIVATE KEY-----' a; rm b",
    'gh api repos/a/b/hooks/12',
    'curl http://localhost:4873/@scope/a',
    'git commit \\\n  -m "Reset the password form"',
  ])('is not seen in %s', text => expect(maskSecrets(text)).toBe(text))
})

describe('a summary', () => {
  test.each([
    [bash("cat > a <<'EOF'\nfile content\nEOF\nrm b"), "cat > a <<'EOF' … EOF ⏎ rm b"],
    [pwsh("@'\nfile content\n'@ | Set-Content a"), "@' … '@ | Set-Content a"],
    [bash('echo \u001b[2J\u202ea'), 'echo [2J a'],
    [bash(String.raw`printf 'one\ntwo\n' > a && ls`), 'printf … > a && ls'],
    [bash(`echo "${'a > b; '.repeat(9)}" | tee a`), 'echo … | tee a'],
    [bash(`echo '${'a'.repeat(5000)}' > a`), 'echo …'],
    [bash('echo hunter > db_password.txt'), 'echo … > db_password.txt'],
    [bash("cat > a <<< 'one\ntwo'"), 'cat > a <<< …'],
    [pwsh("Set-Content a -Value 'one\ntwo'"), 'Set-Content a -Value …'],
    [bash('echo dist >> .gitignore'), 'echo dist >> .gitignore'],
    [bash('ls # a comment\n\n  rm a\n'), 'ls # a comment ⏎ rm a'],
    [bash('grep -i authorization: a; rm a'), 'grep -i authorization: ***; rm a'],
    [bash('echo a; rm b; echo c | sudo -S ls'), 'echo a; rm b; echo *** | sudo -S ls'],
    [write('src/a.ts'), 'src/a.ts'],
    [{ tool: 'mcp__a__put', arguments: { path: 'a', content: 'file content' } }, 'path="a" content'],
  ])('is one line without content: %j', async (call, summary) => {
    expect((await analysisOf(call)).summary).toBe(summary)
  })

  test.each([0, 30, 600])('keeps the part that decided, with %i words after it', async count => {
    const analysis = await analysisOf(
      bash(`ls ${'a '.repeat(150)}; git push --token dummy123; ls ${'b '.repeat(count)}`),
    )
    const summary = summaryOf(analysis, analysis.parts[1])
    expect(summary).toMatch(/^ls a a .*… git push --token \*\*\*$/)
    expect(summary).toHaveLength(200)
  })

  test('is cut short', async () => {
    expect((await analysisOf(bash(`touch ${'a'.repeat(5000)}`))).summary).toHaveLength(200)
  })
})
