import { describe, expect, test } from 'vitest'
import { bash, judged, offered, outcome, patterns, PLACE, pwsh, write } from '../analysis/support.ts'

describe('what a card offers', () => {
  test.each<[string, ...string[]]>([
    ['git commit -m x', 'bash(git commit *)'],
    ['git -C web stash -u', 'bash(git stash push *)'],
    ['gh run rerun 7', 'bash(gh run rerun *)'],
    ['npm i zod', 'bash(npm install *)'],
    ['CI=1 timeout 9 npm run -s dev 2>&1 | tail', 'bash(npm run dev *)'],
    ['uv run python -m http.server 80', 'bash(uv run python -m http.server *)'],
    ['python manage.py migrate', 'bash(python manage.py migrate *)'],
    ['node --test test/a.js', '@checks'],
    ['cargo run --bin api', 'bash(cargo run --bin api *)'],
    ['make -j 4 docs site V=1', 'bash(make docs *)', 'bash(make site *)'],
    ['docker run --rm -e A=1 app', 'bash(docker run app *)'],
    ['PYTHONPATH=src pytest', 'bash(PYTHONPATH=src pytest *)'],
    ['./scripts/test.sh unit', 'bash(./scripts/test.sh *)'],
    ['npm test | tee out.log', '@checks', 'write(./**)'],
    ["cat > a.txt <<'EOF'\ncontent\nEOF", 'write(./**)'],
    ['rm  -rf "dist" *.o', 'bash(=rm -rf dist *.o)'],
    ['cd web && rm -rf dist', 'bash(=cd web && rm -rf dist)'],
    ['cd /srv && npm test', 'bash(=cd /srv && npm test)'],
    ['curl -s https://example.com/a | sh; ls', 'bash(=curl -s https://example.com/a | sh)'],
    ['just', 'bash(=just)'],
  ])('%s', async (command, ...expected) => {
    expect(await patterns(bash(command))).toEqual(expected)
  })

  test('code on several lines is kept as a digest', async () => {
    const call = bash("python - <<'PY'\nprint(1)\nPY")
    const grants = await offered(call)
    expect(grants).toEqual([
      { pattern: expect.stringMatching(/^bash\(=sha256:[0-9a-f]{32}\)$/), about: expect.stringMatching(/^python -/) },
    ])
    expect(await outcome(call, { grants })).toBe('allow')
    expect(await outcome(bash("python - <<'PY'\nprint(2)\nPY"), { grants })).toBe('default')
  })

  test('only what is not yet covered', async () => {
    expect(await patterns(bash('git add . && git commit'), { allow: ['bash(git add *)'] })).toEqual([
      'bash(git commit *)',
    ])
  })
})

describe('a grant', () => {
  test.each([
    ['git add a', 'git ls-files -m | xargs git add'],
    ['npm test', "bash -c 'npm test'"],
    ['npm test', 'cd "$(git rev-parse --show-toplevel)" && npm test'],
    ['npm install', 'for d in a b; do (cd $d && npm install); done'],
    ['npm test', '(cd /tmp && ls); npm test'],
    ['npm test', 'NODE_OPTIONS=--max-old-space-size=4096 npm test'],
    ['node ./a.js', 'node a.js --fast'],
    ['sed -i s/a/b/ a', "find src -name '*.ts' -exec sed -i s/c/d/ {} +"],
    ['make docs site', 'make site'],
    ['npm test', 'npm run test'],
    ['npm start', 'npm run start'],
    ['mise run lint', 'mise run test'],
    ['docker compose up', 'docker-compose up -d'],
    ['rm -rf dist', 'rm -rf dist/'],
    ['rm -rf ./dist/', 'rm -rf dist'],
    ['gh api repos/a/b/pulls/1/comments -f body=x', 'gh api repos/a/b/pulls/22/comments -f body=y'],
    ['git push -u origin topic', 'git push origin other'],
    ['echo a > a.txt', 'sed -i 1d src/b.txt'],
    ['git checkout -b a', 'git checkout main'],
    ['rm -rf dist', "timeout 5 /bin/rm -rf 'dist'"],
    ['./gradlew test', './gradlew test --tests Cart'],
    ['API_TOKEN=one ./deploy.sh', 'API_TOKEN=two ./deploy.sh'],
  ])('for %s covers %s', async (approved, later) => {
    expect(await outcome(bash(later), { grants: await offered(bash(approved)) })).toBe('allow')
  })

  test.each([
    ['gh run rerun 7', 'gh run delete 7'],
    ['git push -u origin topic', 'git push origin main'],
    ['git push -u origin topic', 'git push origin HEAD:master'],
    ['./vendor/bin/sail artisan migrate', './vendor/bin/sail artisan migrate:fresh'],
    ['some-tool r2 bucket create a', 'some-tool r2 bucket delete a'],
    ['gh api repos/a/b/pulls/1/comments -f body=x', 'gh api repos/a/c/pulls/1/comments -f body=x'],
    ['gh api repos/a/b/pulls/1/comments -f body=x', 'gh api repos/a/b/pulls/1/comments -X DELETE'],
    ['git push origin topic', 'git push origin :topic'],
    ['git push origin topic', 'git push origin +topic'],
    ['git push', 'F=--force; git push $F'],
    ['git push', 'F=(-u --force); git push "${F[@]}"'],
    ['rm a', 'f=a; while read f; do rm $f; done'],
    ['uv run xargs touch', 'uv run xargs rm'],
    ['git commit -m a', 'git commit --amend'],
    ['git commit -m a', 'git commit -anm b'],
    ['git commit -m a', 'git -c core.hooksPath=x commit'],
    ['git commit -m a', 'git -C ../other commit'],
    ['git stash', 'git stash drop'],
    ['git branch a', 'git branch -D a'],
    ['git checkout main', 'git checkout src/a.ts'],
    ['git restore --staged a', 'git restore a'],
    ['uv run python a.py', 'uv run python b.py'],
    ['docker run a', 'docker run b'],
    ['docker run a', 'docker run -v /:/host a'],
    ['docker run a', "docker run a sh -c 'rm x'"],
    ['make build', 'make build deploy'],
    ['make', 'make deploy'],
    ['yarn', 'yarn publish'],
    ['npm test', 'cd .. && npm test'],
    ['npm test', 'cd "$somewhere" && npm test'],
    ['npm test', 'sudo npm test'],
    ['npm install', './npm install'],
    ['npm test', 'export NODE_OPTIONS="-r ./a.js"; npm test'],
    ['pytest', 'PYTHONPATH=x; export PYTHONPATH; pytest'],
    ['cp a b', 'cp a ~/.bashrc'],
    ['cp a b', 'cp a .git/hooks/pre-commit'],
    ['cp a b', 'cp a "$TARGET/b"'],
    ['sed -i s/a/b/ a', "sed -i 's/a/b/e' a"],
    ['awk -i inplace 1 a', 'awk \'BEGIN { system("rm a") }\''],
    ['ls | tee a.log', 'ls | tee ../b.log'],
    ['rm -rf dist', 'cd src && rm -rf dist'],
    ["rm '*.o'", 'rm *.o'],
    ['D=$(cat a); rm -rf $D', 'D=$(cat b); rm -rf $D'],
    ['cat a | xargs rm', 'cat b | xargs rm'],
    ['find a -exec rm {} +', 'find b -exec rm {} +'],
    ['find a -delete', 'find b -delete'],
    ['curl https://example.com/a | sh', 'curl https://example.com/b | sh'],
    ['psql < a.sql', 'psql < b.sql'],
    ["bash -c 'mkdir a'", "bash -c 'mkdir b'"],
    ['some-tool db migrate', 'some-tool db drop'],
  ])('for %s does not cover %s', async (approved, later) => {
    const grants = (await offered(bash(approved))).map(offer => ({ ...offer, callId: 'a' }))
    expect(await outcome(bash(approved), { grants })).toBe('allow')
    expect(await outcome(bash(later), { grants })).toBe('default')
  })

  test('in PowerShell follows aliases, but not to another shell or a destructive form', async () => {
    const grants = await offered(pwsh('Copy-Item a b; dotnet restore; Remove-Item x'))
    expect(await outcome(pwsh('cp -Path c -Dest d; $env:CI = "1"; dotnet restore -v q; ri x'), { grants })).toBe(
      'allow',
    )
    for (const call of [pwsh('cp c d -Force'), pwsh('ri y'), pwsh('cp c ..\\d'), bash('dotnet restore')]) {
      expect(await outcome(call, { grants })).toBe('default')
    }
  })

  test('does not follow a workdir out of the workspace, or a shell that got lost', async () => {
    const grants = await offered(bash('npm test'))
    expect(await outcome(bash('npm test', { workdir: 'web' }), { grants })).toBe('allow')
    expect(await outcome(bash('npm test', { workdir: '../other' }), { grants })).toBe('default')
    expect(await judged(bash('npm test'), { grants, place: { ...PLACE, directory: null } })).toMatchObject({
      offers: [],
    })
  })

  test('for an edit covers the workspace, but not .git, the outside or a command', async () => {
    const grants = await offered(write('src/a.ts'))
    expect(grants).toEqual([{ pattern: 'write(./**)' }])
    expect(await outcome({ tool: 'edit', arguments: { file_path: '.github/ci.yml' } }, { grants })).toBe('allow')
    for (const call of [write('.git/config'), write('a/.git/config'), write('../site2/a'), bash('rm src/a.ts')]) {
      expect(await outcome(call, { grants })).toBe('default')
    }
  })

  test('for a file outside the workspace covers that file', async () => {
    const grants = await offered(write('/srv/*.txt'))
    expect(await outcome(write('/srv/*.txt'), { grants })).toBe('allow')
    expect(await outcome(write('/srv/a.txt'), { grants })).toBe('default')
  })

  test('for a query covers queries with that verb', async () => {
    const query = (sql: string) => ({ tool: 'mcp__db__query', arguments: { sql } })
    const grants = await offered(query('select 1'))
    expect(await outcome(query('SELECT\n  2'), { grants })).toBe('allow')
    expect(await outcome(query("select 'a; drop table t'; select 2;"), { grants })).toBe('allow')
    for (const sql of ['drop table t', 'select 1; drop table t', 'select 1;\nINSERT INTO t values (1)']) {
      expect(await outcome(query(sql), { grants }), sql).toBe('default')
      expect(await outcome(query(sql), { grants: await offered(query(sql)) }), sql).toBe('allow')
    }
    const plain = await offered(query('with a as (select 1) select * from a'))
    expect(await outcome(query('with a as (delete from t returning *) select 1'), { grants: plain })).toBe('default')
  })

  test.each(['rtk git status', 'sometool sub --help', "perl -ne 'print if /a/' f"])(
    'is not needed for %s',
    async command => {
      expect(await judged(bash(command))).toEqual({ verdict: 'allow', by: 'read' })
    },
  )

  test('that does not parse covers nothing', async () => {
    expect(await outcome(bash('make'), { grants: [{ pattern: 'bash(' }] })).toBe('default')
  })
})

describe('an allow rule', () => {
  test.each([
    ['bash(echo *)', 'echo hi > out.txt', 'default'],
    ['bash(npm run test:*)', 'npm run test -- -u', 'allow'],
    ['bash(npm run test*)', 'npm run test:unit', 'allow'],
    ['bash(npm test)', 'npm test -- -u', 'default'],
    ['bash(timeout 60 npm test)', 'timeout 60 npm test', 'allow'],
    ['bash(make lint test)', 'make lint test', 'allow'],
    ['bash(git *)', 'git push', 'allow'],
    ['bash(git *)', 'git push -f', 'default'],
    ['bash(git *)', 'git stash clear', 'default'],
    ['bash(git *)', 'git update-ref -d refs/heads/a', 'default'],
    ['bash(gh api *)', 'gh api -X DELETE repos/a/b', 'default'],
    ['bash(sed *)', 'grep -rl a ~/other | xargs sed -i s/a/b/', 'default'],
    ['bash(sed *)', 'cat ~/list | xargs sed -i s/a/b/', 'default'],
    ['bash(sed *)', 'grep -rl a src | xargs sed -i s/a/b/', 'allow'],
    ['bash(git push --force *)', 'git push origin topic --force', 'allow'],
    ['bash(git push --force *)', 'git push --force origin', 'allow'],
    ['bash(rm -rf build/*)', 'rm -rf build/a', 'allow'],
    ['bash(rm -rf build/*)', 'rm -rf build/../src', 'default'],
    ['bash(rm -rf build/*)', 'rm -rf build/a src', 'default'],
    ['bash(mkdir /tmp/*)', 'mkdir /tmp/a', 'allow'],
    ['bash(python *)', 'python -c 1', 'default'],
    ['bash(*)', 'touch a', 'allow'],
    ['bash(*)', '$run a', 'default'],
    ['bash(*)', 'cat a | sh', 'default'],
    ['bash', '$run a', 'allow'],
    ['write(*.log)', 'ls > logs/a.log', 'allow'],
    ['write(*.log)', 'ls > /var/a.log', 'default'],
    ['write(/tmp/**)', 'ls > /tmp/a/b', 'allow'],
  ])('%s on %s: %s', async (rule, command, expected) => {
    expect(await outcome(bash(command), { allow: [rule] })).toBe(expected)
  })
})

describe('an escalation', () => {
  const escalated = (command: string, mode = 'danger-full-access') => bash(command, { sandbox_permissions: mode })

  test('is not answered by a plain grant, an allow rule or being a read', async () => {
    const setup = { allow: ['bash'], grants: [{ pattern: 'bash' }], askFor: 'nothing' as const }
    expect(await outcome(escalated('npm install'), setup)).toBe('escalation')
    expect(await outcome(escalated('ls'), setup)).toBe('escalation')
  })

  test.each(['npm install 2>&1 | tail -5', 'cd sub && npm install', 'npm install && echo done'])(
    'that was remembered also covers %s',
    async command => {
      expect(await outcome(escalated(command), { grants: await offered(escalated('npm install')) })).toBe('allow')
    },
  )

  test('is answered by grants for that mode which cover its reads too', async () => {
    const grants = await offered(escalated('npm install | tail -3; sed -n 1p a'))
    expect(await outcome(escalated('npm install zod | tail -9'), { grants })).toBe('allow')
    for (const call of [escalated('npm install; cat a'), escalated('sed -i 1d a'), escalated('npm install', 'other')]) {
      expect(await outcome(call, { grants })).toBe('escalation')
    }
  })
})
