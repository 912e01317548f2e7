import { join, relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { localPlace } from '../../src/analysis/place.ts'
import { scratchFolder } from './disk.ts'
import { analysisOf, bash, outcome, pwsh } from './support.ts'

const root = scratchFolder([
  '.env',
  'a.txt',
  'b.txt',
  'src/main.ts',
  'pkg/one/x',
  'pkg/two/x',
  'migrations/1.sql',
  'out/',
])
const place = localPlace(root)
const denying = (rule: string) => ({ deny: [rule], askFor: 'nothing' as const, place })
const SHELLS = { bash, pwsh }

describe('the files that a script changes', () => {
  test.each([
    ['bash', 'cd out && rm x', 'out/x'],
    ['bash', 'cd out; rm x', 'out/x'],
    ['bash', 'cd build && rm x', 'build/x'],
    ['bash', 'cd build; rm x', 'build/x x'],
    ['bash', 'cd build || exit 1; rm x', 'build/x'],
    ['bash', 'mkdir -p build; cd build; rm x', 'build build/x'],
    ['bash', 'rm -r out; cd out; rm x', 'out out/x x'],
    ['bash', 'if [ -d build ]; then cd build; fi; rm x', 'build/x x'],
    ['bash', 'test -f y && cd out; rm x', 'out/x x'],
    ['bash', 'case $1 in a) cd out;; esac; rm x', 'out/x x'],
    ['bash', '(cd out); rm x', 'x'],
    ['bash', 'for d in pkg/*/; do cd "$d"; rm x; cd ../..; done', 'pkg/one/x pkg/two/x'],
    ['bash', 'for d in pkg/*; do (cd $d && rm x); done', 'pkg/one/x pkg/two/x'],
    ['bash', 'for f in *.txt; do mv "$f" "${f%.txt}.md"; done', 'a.md a.txt b.md b.txt'],
    ['bash', 'for f in $(ls src); do rm src/$f; done', 'src/main.ts'],
    ['bash', 'f=x; for i in 1 2; do rm $f; f=y; done', 'x y'],
    ['bash', 'f=x; f=y; rm $f', 'y'],
    ['bash', 'files="x y"; rm $files', 'x y'],
    ['bash', 'files=(x y); files+=(z); rm "${files[@]}"', 'x y z'],
    ['bash', 'enter() { cd "$1"; }; enter out; rm x', 'out/x'],
    ['bash', 'wipe() { local d=$1; shift; rm "$d/$1"; }; wipe out x', 'out/x'],
    ['bash', 'f() { f() { cd out; }; f; }; f; rm x', 'out/x'],
    ['bash', 'run() { "$@"; }; run rm x', 'x'],
    ['bash', `sh -c 'rm "$1"' sh x`, 'x'],
    ['bash', 'rm "$(dirname src/main.ts)/x" "$(pwd)/y"', 'src/x y'],
    ['bash', 'find . -name \'*.sql\' | while read -r f; do rm "$f"; done', 'migrations/1.sql'],
    ['bash', "while read f; do rm $f; done < <(find src -name '*.ts')", 'src/main.ts'],
    ['bash', 'echo x y | xargs -I% cp a.txt out/%.bak', 'out/x.bak out/y.bak'],
    ['bash', 'rm file{1..3}', 'file1 file2 file3'],
    ['bash', 'chmod +x a.txt', 'a.txt'],
    ['bash', 'mv a.txt b.txt', 'a.txt b.txt'],
    ['bash', 'mv a.txt c', 'a.txt c'],
    ['bash', 'for f in src/*.ts *.txt; do cp "$f" out; done', 'out/a.txt out/b.txt out/main.ts'],
    ['bash', 'find src -name main.ts -exec cp {} out ";"', 'out/main.ts'],
    ['bash', 'pushd out && { pushd none; popd; }; rm x', 'out/x x'],
    ['pwsh', "$v = 'main.ts'; Copy-Item ('src/' + $v) -Destination out", 'out/main.ts'],
    ['bash', 'cp a.txt out', 'out/a.txt'],
    ['bash', 'mkdir new && cp a.txt new', 'new/a.txt'],
    ['pwsh', 'cd out; rm x', 'out/x'],
    ['pwsh', 'cd build && rm x', 'build/x'],
    ['pwsh', 'if (Test-Path build) { Set-Location build }; Remove-Item x', 'build/x x'],
    ['pwsh', "foreach ($F in 'x', 'y') { rm $f }", 'x y'],
    ['pwsh', "'x', 'y' | % { rm \"out/$_\" }", 'out/x out/y'],
    ['pwsh', 'gci *.txt | % { Remove-Item $_.FullName }', 'a.txt b.txt'],
    ['pwsh', 'foreach ($f in gci src -Filter *.ts) { rm $f.FullName }', 'src/main.ts'],
    ['pwsh', "$p = Join-Path out 'x'; rm $p", 'out/x'],
    ['pwsh', "$d = 'out'; rm ($d + '/x')", 'out/x'],
    ['pwsh', 'function Wipe($Folder, $Name) { rm "$Folder/$Name" }; wipe -Name x out', 'out/x'],
  ] as const)('%s: %s', async (shell, command, expected) => {
    const { targets, hasUnknownTargets } = await analysisOf(SHELLS[shell](command), place)
    expect(
      targets
        .map(path => relative(root, path))
        .sort()
        .join(' '),
    ).toBe(expected)
    expect(hasUnknownTargets).toBe(false)
  })

  test.each([
    'rm a.txt "$OLD"',
    'rm $(cat list)',
    'cat list | xargs rm',
    'cd "$d" && rm x',
    'grep -rl a src | xargs sed -i 1d',
    'while true; do cd ..; rm x; done; rm "$x"',
    'touch f{1..999}',
  ])('are not all known for %s', async command => {
    expect(await analysisOf(bash(command), place)).toMatchObject({ hasUnknownTargets: true, changesMore: true })
  })

  test.each([
    ['echo a > new.txt; sed -i 1d a.txt', ['new.txt'], false],
    ['mkdir new; mv a.txt c.txt', [], false],
    ['npm test', [], false],
    ['cd /; npm test', [], true],
    ['git commit -am a', [], true],
    ['curl -X POST -o new.txt https://example.com', ['new.txt'], true],
  ])('%s creates %j, and changes more: %s', async (command, creates, changesMore) => {
    expect(await analysisOf(bash(command), place)).toMatchObject({
      creates: creates.map(path => join(root, path)),
      changesMore,
    })
  })
})

describe('what cannot be seen', () => {
  test.each([
    bash('api() { curl -s "$@"; }; api -X DELETE https://example.com/a'),
    bash('api() { curl -s "$@"; }'),
    bash('curl $CURL_OPTS https://example.com'),
    bash('curl $x https://example.com'),
    bash('sed $(cat options) a.txt'),
    bash('opts=(-X POST); curl "${opts[@]}" https://example.com'),
    bash("alias ls='ls -l'"),
    bash('echo ls | sh'),
    pwsh('Invoke-RestMethod @p'),
    pwsh('function api { irm @args }; api -Method Delete https://example.com'),
  ])('may write: $arguments.command', async call => expect((await analysisOf(call, place)).effect).toBe('change'))

  test.each([
    bash('api() { curl -s "$@"; }; api https://example.com/a'),
    bash('curl -s $URL'),
    bash('sed -n 1p "$f"'),
    bash('git diff $(git merge-base main HEAD)'),
    bash('alias'),
  ])('is no option in $arguments.command', async call => expect((await analysisOf(call, place)).effect).toBe('read'))
})

describe('a deny rule', () => {
  test.each([
    ['read(.env*)', bash("for f in $(find . -name '.env*'); do cat $f; done"), 'deny'],
    ['read(.env*)', bash('find . -name \'.env*\' | while read f; do cat "$f"; done'), 'deny'],
    ['read(.env*)', bash('cat ${ENV_FILE:-.env}'), 'deny'],
    ['read(.env*)', bash('cat `echo .env`'), 'deny'],
    ['read(.env*)', bash(`cat .env; touch ${'{a,b}'.repeat(10)}`), 'deny'],
    ['read(.env*)', pwsh("Get-Content (Join-Path $PWD '.env')"), 'deny'],
    [
      'read(.env*)',
      { tool: 'mcp__a__read_files', arguments: { paths: [...Array(300).keys(), '.env'].map(String) } },
      'deny',
    ],
    ['read(.env*)', bash('for f in *.txt; do cat "$f"; done'), 'allow'],
    ['read(.env*)', bash("find src -name '*.ts' | xargs wc -l"), 'allow'],
    ['read(.env*)', bash('git show $(git rev-parse HEAD)'), 'allow'],
    ['write(./src/**)', bash('if [ -d build ]; then cd build; fi; rm -rf src'), 'deny'],
    ['write(./src/**)', bash('cd build && rm -rf src'), 'allow'],
    ['write(./src/**)', bash('d=$(mktemp -d); cd "$d"; rm -rf src'), 'allow'],
    ['write(./src/**)', bash('echo a > "out/$(date +%s).log"'), 'allow'],
    ['write(./src/**)', bash('rm -rf !(out)'), 'unclear'],
    ['write(./src/**)', bash('rm $(cat list)'), 'unclear'],
    ['write(./src/**)', bash('git apply fix.patch'), 'unclear'],
    ['write(./src/**)', bash('rm "out/$name"'), 'allow'],
    ['write(./src/**)', pwsh('$t = New-TemporaryFile; rm $t; rm (Join-Path ([IO.Path]::GetTempPath()) a)'), 'allow'],
    ['write(./pkg/one/**)', bash('rm -r pkg/$(ls none | head -1)'), 'unclear'],
    ['write(migrations/**)', bash('grep -rl a migrations | xargs sed -i s/a/b/'), 'unclear'],
    ['write(migrations/**)', bash('grep -rl a src | xargs sed -i s/a/b/'), 'allow'],
    ['read(.env*)', bash('cat *'), 'allow'],
    ['read(.env*)', bash('shopt -s dotglob; cat *'), 'deny'],
    ['bash(export *TOKEN*)', bash('export API_TOKEN=a'), 'deny'],
    ['read(.env*)', bash('git diff $BASE'), 'allow'],
    ['read(.env*)', pwsh('git log | Select-String fix'), 'allow'],
    ['bash(git push *)', bash('bash <(cat a.txt)'), 'unclear'],
    ['write(file2)', bash('rm file{1..3}'), 'deny'],
    ['bash(git push *)', bash("echo 'git push' | sh"), 'deny'],
    ['bash(git push *)', bash("printf 'cd a\\ngit push\\n' | bash -s"), 'deny'],
    ['bash(git push *)', bash('cat <<EOF | sh\ngit push\nEOF'), 'deny'],
    ['bash(git push *)', bash('ssh box <<EOF\ngit push\nEOF'), 'deny'],
    ['bash(git push *)', bash('ssh box bash -s <<EOF\ngit push\nEOF'), 'deny'],
    ['bash(git push *)', bash("alias up='git push'"), 'deny'],
    ['bash(git push *)', bash('g() { git "$@"; }; g push'), 'deny'],
    ['pwsh(Remove-Item *)', pwsh('Set-Alias zap Remove-Item; zap a'), 'deny'],
  ])('%s on %j: %s', async (rule, call, expected) => expect(await outcome(call, denying(rule))).toBe(expected))
})

describe('a persistent shell', () => {
  test.each([
    ['ls', undefined, undefined],
    ['cd out && ls', 'out', 'out'],
    ['cd nowhere', 'nowhere', undefined],
    ['cd out; cd nowhere; ls', 'out', 'out'],
    ['npm test && cd out', 'out', undefined],
    ['if test -f a; then cd out; fi', null, null],
  ])('after %s is in %s, or on failure in %s', async (command, ...expected) => {
    const { directory, directoryOnFailure } = await analysisOf(bash(command), place)
    expect([directory, directoryOnFailure].map(path => path && relative(root, path))).toEqual(expected)
  })

  test('is where a relative workdir and typed text start', async () => {
    const moved = { ...place, directory: join(root, 'pkg') }
    expect((await analysisOf(bash('rm x', { workdir: 'one' }), moved)).targets).toEqual([join(root, 'pkg/one/x')])
    const typed = await analysisOf({ tool: 'terminal_send', arguments: { text: 'cd two && rm x' } }, moved)
    expect(typed).toMatchObject({ targets: [join(root, 'pkg/two/x')], directory: join(root, 'pkg/two') })
  })
})

describe('a part', () => {
  test.each([
    ['cat a | wc -l', [1, undefined]],
    ['echo "$(cat a | tr a b)"', [1, 2, undefined]],
    ['x=$(cat a)', [{ variable: 'x' }]],
    ['cat a > b', [undefined, 0]],
    ['cat a >/dev/null; cat a 2>/dev/null', ['nowhere', undefined]],
    ['wc < a', [1, undefined]],
  ])('of %s prints into %j', async (command, expected) => {
    expect((await analysisOf(bash(command))).parts.map(part => ('into' in part ? part.into : undefined))).toEqual(
      expected,
    )
  })

  test('keeps a quoted text as one argument', async () => {
    const { parts } = await analysisOf(
      bash('m=$(printf "Fix\\n- a"); git commit -m "$(cat <<EOF\nFix\n-n\nEOF\n)" -m "$m"'),
    )
    expect(parts.at(-1)).toMatchObject({ invocation: { operands: [], flags: [{ name: '-m' }, { name: '-m' }] } })
  })

  test.each([
    [bash('a > b; a >> b; a &> b; a 2>> b'), [true, false, true, false]],
    [pwsh("'a' > b; $a >> b; ls > b; [IO.File]::AppendAllText('b', 'a')"), [true, false, true, false]],
  ])('of %j knows whether it replaces its file', async (call, expected) => {
    expect((await analysisOf(call)).parts.filter(part => part.kind === 'file').map(file => file.replaces)).toEqual(
      expected,
    )
  })

  test('knows the blocks that it is in', async () => {
    const { parts } = await analysisOf(bash('a && b && c || d; e'))
    expect(parts.map(part => part.kind === 'command' && part.branch)).toEqual(['', '1/', '1/2/', '3/', ''])
  })

  test('that copies a folder knows what would land', async () => {
    const { files } = await analysisOf(bash('cp -r migrations out'), place)
    expect(files.flatMap(file => file.inside ?? []).map(path => relative(root, path))).toEqual([
      'migrations/1.sql',
      'out/migrations/1.sql',
    ])
  })
})
