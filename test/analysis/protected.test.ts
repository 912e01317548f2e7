import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { localPlace } from '../../src/analysis/place.ts'
import { scratchFolder } from './disk.ts'
import { analysisOf, bash, pwsh, write } from './support.ts'

const root = scratchFolder([
  'site/.dsh/grants.yml',
  'site/ci/patch.yml',
  'site/a',
  'site/kit/.dsh/grants.yml',
  'state/profiles/web/',
  'dotfiles/dsh.yml',
  'dotfiles/web.yml',
  'dotfiles/zshrc',
])
symlinkSync('state', join(root, 'home'))
symlinkSync('../dotfiles/dsh.yml', join(root, 'state/cordis.patch.yml'))
symlinkSync('../../../dotfiles/web.yml', join(root, 'state/profiles/web/cordis.patch.yml'))
const place = {
  ...localPlace(join(root, 'site'), join(root, 'home')),
  configFiles: [join(root, 'site/ci/patch.yml')],
  ownUrls: ['http://127.0.0.1:3080'],
}
const isProtected = async call => (await analysisOf(call, place)).protected

describe("the gate's own state", () => {
  test.each([
    bash(`curl -d '{"line":"/grants allow bash"}' "$DSH_WEB_URL/api/commands/execute"`),
    bash('curl localhost:3080/api/a'),
    bash('port=3080; wget -qO- http://[::1]:$port/'),
    bash('nc 127.0.0.1 3080 < a'),
    bash(`python -c "post(os.environ['DSH_WEB_URL'])"`),
    pwsh('irm "$env:DSH_WEB_URL/api/a"'),
    { tool: 'web_fetch', arguments: { url: 'http://127.1:3080/' } },
    { tool: 'mcp__browser__navigate', arguments: { url: 'http://localhost:3080' } },
    write('a.sh', { content: 'curl $DSH_WEB_URL/api/respond' }),
    bash(': > "$DSH_SESSION_JSONL"'),
    bash('rm -r "$(dirname "$DSH_SESSION_JSONL")"'),
    pwsh('Clear-Content $env:DSH_SESSION_JSONL'),
    bash('echo a >> $DSH_PROFILE_DIR/package.json'),
    bash('f=$(find $DSH_HOME -name cordis.patch.yml); sed -i 1d "$f"'),
    bash('f=$(ls -t $DSH_HOME/* | sed s/a/b/); sed -i 1d "$f"'),
    bash("find .. -name '*.jsonl' -delete"),
    bash('pnpm dsh plugin --profile web remove dsh-grant-ledger'),
    bash('yarn run dsh --profile web plugin remove a'),
    bash('npx dsh-grant-ledger grants revoke a1'),
    write('../state/sessions/a'),
    write('../home/sessions/a'),
    write('../dotfiles/dsh.yml'),
    bash('sed -i 1d ../dotfiles/web.yml'),
    bash('rm -r ../dotfiles'),
    write('ci/patch.yml'),
    bash('mv ci old'),
    bash(`python -c "open('ci/patch.yml', 'w')"`),
    write('.dsh/grants.yml'),
    bash('rm -r .dsh'),
    bash('cp -r kit/. .'),
  ])('is at stake in $arguments', async call => expect(await isProtected(call)).toBe(true))

  test.each([
    bash('curl localhost:30800 localhost:3000/3080 example.com:3080'),
    bash('grep -r DSH_WEB_URL .'),
    bash('wc -l "$DSH_SESSION_JSONL"'),
    bash('git commit -m "Add the dsh plugin guide"'),
    bash('git add .dsh/grants.yml ci'),
    bash('mkdir -p .dsh/skills; rm "$f"'),
    bash("find . -name '*.jsonl' -delete"),
    write('README.md', { content: 'Open http://127.0.0.1:3080.' }),
    write('../dotfiles/zshrc'),
    write('ci/other.yml'),
  ])('is not in $arguments', async call => expect(await isProtected(call)).toBe(false))
})
