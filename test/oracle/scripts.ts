import * as fc from 'fast-check'

// Every path is relative and starts in the scratch folder, no variable that starts a path can be empty,
// and `cd ..` only undoes a `cd`. So no script can leave its folder.

export const FILES = [
  'a.txt',
  'list',
  'src/a.txt',
  'src/b.md',
  'src/locked/a.txt',
  'lib/x.lock',
  'lib/c.txt',
  'locked/a.txt',
  'locked/deep/b.md',
  'out/',
]
/** What the file `list` holds. */
export const LIST = 'locked/a.txt\n'

type Text = fc.Arbitrary<string>

const oneOf = (...texts: string[]): Text => fc.constantFrom(...texts)
const path = oneOf(
  'a.txt',
  'a.txt',
  'new',
  'src/a.txt',
  'out/new',
  'b.md',
  'c.txt',
  'x.lock',
  'locked/a.txt',
  'locked/new',
  'deep/b.md',
)
const folder = oneOf('src', 'src', 'out', 'out', 'lib', 'missing', 'locked', 'deep')
const glob = oneOf('*.txt', 'src/*.md', '*/a.txt', 'l*/*.txt', '*.l?ck')
const name = oneOf('a.txt', '*.md', 'c.*', '*.lock')

/** One of the templates, in which `<name>` is a value of that arbitrary. */
function filled(templates: string[], slots: Record<string, Text>): Text {
  return fc.oneof(
    ...templates.map(template =>
      fc
        .tuple(...template.split(/<(\w+)>/).map((piece, at) => (at % 2 ? slots[piece]! : fc.constant(piece))))
        .map(pieces => pieces.join('')),
    ),
  )
}

interface Grammar {
  /** Words that stand for a file. */
  words: string[]
  /** Commands that change `<word>`. */
  changes: string[]
  /** Whole statements that find their files themselves. */
  searches: string[]
  /** Statements that set `$v` or move the shell. */
  moves: string[]
  /** Statements around a `<script>`. */
  blocks: string[]
}

function scriptsOf({ words, changes, searches, moves, blocks }: Grammar): Text {
  const basics = { path, folder, glob, name }
  const word = fc.oneof(path, filled(words, basics))
  const change = filled(changes, { ...basics, word })
  const simple = fc.oneof({ arbitrary: change, weight: 3 }, filled(searches, basics), {
    arbitrary: filled(moves, basics),
    weight: 2,
  })
  const nested = (script: Text): Text =>
    fc.oneof(simple, { arbitrary: filled(blocks, { ...basics, script }), weight: 2 })
  return filled(['<before>; <last>', '<before>; <before>; <last>'], {
    before: nested(nested(simple)),
    last: fc.oneof(change, nested(change)),
  })
}

export const BASH: Text = scriptsOf({
  words: [
    '"$v"',
    '$v',
    '"$v"',
    './<folder>/"$v"',
    '"${UNSET:-<path>}"',
    '"${v%.*}.lock"',
    '"${v##*/}"',
    '"${v/src/locked}"',
    '$(echo <path>)',
    '"$(pwd)/<path>"',
    '"$(dirname "$v")/a.txt"',
    '"<folder>/$(basename "$v")"',
    '`cat list`',
    '<glob>',
    '{src,<folder>}/a.txt',
    '"./${1:-a.txt}"',
    "$(find . -name '<name>')",
    '<folder>/$(ls <folder> | head -1)',
  ],
  changes: [
    'rm -f <word>',
    'echo b > <word>',
    'echo b >> <word>',
    'touch <word>',
    'sed -i s/a/b/ <word>',
    'cp list <word>',
    'mv <word> out/',
    'echo b | tee <word>',
    'truncate -s0 <word>',
    'cp <word> <folder>',
    'rm -rf <folder>',
    'mv <folder> <folder>',
    'cp -r <folder>/. <folder>',
  ],
  searches: [
    "find <folder> -name '<name>' -delete",
    "find . -name '<name>' -exec sed -i s/a/b/ {} +",
    'find <folder> -type f -exec cp list {}.lock \\;',
    "find <folder> -name '<name>' -print0 | xargs -0 rm -f",
    'grep -rl a <folder> | xargs -r sed -i s/a/b/',
    'xargs rm -f < list',
    'ls <folder> | xargs -I% rm -f <folder>/%',
    `find <folder> -type f -exec sh -c 'echo b > "$1"' sh {} \\;`,
    "echo 'rm -f <path>' | sh",
    'eval "rm -f $v"',
    'ls <glob> | sed s/src/locked/ | xargs -r rm -f',
  ],
  moves: [
    'cd <folder>',
    'v=<path>',
    'v=$(echo <path>)',
    '[ -d <folder> ] && cd <folder>',
    'mkdir -p <folder>',
    'read v <<< <path>',
    'set -- <path>',
    'pushd <folder>',
    'cd "./$(dirname "$v")"',
    'false && v=<path>',
    'cd <folder> || cd <folder>',
    'a=(<path> <path>); v=${a[1]}',
    'ln -s <folder> missing',
  ],
  blocks: [
    'for v in <path> <path>; do <script>; done',
    'for v in <glob>; do <script>; done',
    "for v in $(find . -name '<name>'); do <script>; done",
    'for d in <folder> <folder>; do cd $d || continue; ( <script> ); cd ..; done',
    'for d in */; do (cd "$d" && { <script>; }); done',
    'find <folder> -type f | sort | while read -r v; do <script>; done',
    'while read v; do <script>; done < list',
    'if [ -d <folder> ]; then <script>; else <script>; fi',
    'if cd <folder>; then <script>; fi',
    'if ! cd <folder>; then <script>; fi',
    'cd <folder> && { <script>; }',
    'cd <folder> || { <script>; }',
    '( <script> )',
    'pushd <folder> && { <script>; popd; }',
    'case $v in *.txt) <script>;; *) <script>;; esac',
    'f() { <script>; }; f <path>',
    'g() { local v=$1; <script>; }; g <path>; g <path>',
    'h() { cd <folder> || return; <script>; }; h',
    'out=$( <script> )',
    'for i in 1 2; do <script>; <script>; done',
  ],
}).map(script => `v=new; ${script}`)

export const POWERSHELL: Text = scriptsOf({
  words: [
    '$v',
    '$V',
    '"$v"',
    '"<folder>/$v"',
    "(Join-Path <folder> 'a.txt')",
    '(Join-Path $PWD <path>)',
    '"$(Get-Location)/<path>"',
    "('<folder>/' + $v)",
    '(Get-Content list)',
    '<glob>',
    '(Get-ChildItem <folder> -File)',
    '(Get-Item <path>).FullName',
    '"./$(Split-Path $v)/a.txt"',
  ],
  changes: [
    'Remove-Item <word>',
    'Set-Content <word> b',
    'Add-Content -Path <word> -Value b',
    "'b' > <word>",
    "'b' | Out-File <word>",
    'New-Item <word> -Force',
    'Copy-Item list <word>',
    'Move-Item <word> out',
    'Clear-Content <word>',
    'Rename-Item <word> y.lock',
    'Remove-Item <folder> -Recurse -Force',
    'Copy-Item <word> -Destination <folder>',
    'Remove-Item -LiteralPath <word>',
  ],
  searches: [
    'Get-ChildItem -Recurse -Filter <name> | Remove-Item',
    'gci <folder> -File | ? Length -gt 0 | % { Set-Content $_.FullName b }',
    "'<path>', '<path>' | Remove-Item",
    'Get-Content list | % { rm $_ }',
    'gci <folder> -File | % { rm "<folder>/$($_.Name)" }',
    'gci <folder> -File | Copy-Item -Destination <folder>',
    'iex "rm $v"',
    "$p = @{ Path = '<path>' }; Remove-Item @p",
    'Remove-Item <folder>/* -Include <name> -Recurse',
  ],
  moves: [
    'Set-Location <folder>',
    "$v = '<path>'",
    '$v = Join-Path <folder> a.txt',
    'if (Test-Path <folder>) { cd <folder> }',
    'Push-Location <folder>',
    "$v += '.lock'",
    "$v = if (Test-Path <folder>) { '<path>' } else { '<path>' }",
    "$a = '<path>', '<path>'; $v = $a[1]",
    'cd <folder> || cd <folder>',
    'New-Item -ItemType Directory <folder>',
    "$v, $w = '<path>', 'b'",
  ],
  blocks: [
    "foreach ($v in '<path>', '<path>') { <script> }",
    'foreach ($f in Get-ChildItem <folder> -File) { $v = $f.Name; <script> }',
    "'<path>', '<path>' | ForEach-Object { $v = $_; <script> }",
    'if (Test-Path <folder>) { <script> } else { <script> }',
    'for ($i = 0; $i -lt 2; $i++) { <script>; <script> }',
    'try { cd <folder> -ErrorAction Stop; <script> } catch { <script> }',
    '& { <script> }',
    'function Step-One { <script> }; Step-One',
    'function Step-Two($v) { <script> }; Step-Two <path>; Step-Two -v <path>',
    "switch ($v) { 'new' { <script> } default { <script> } }",
    'Push-Location <folder>; <script>; Pop-Location',
  ],
}).map(script => `$v = 'new'; ${script}`)
