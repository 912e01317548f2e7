import { inspectAwk } from '../inspect/awk.ts'
import { listsMatches } from '../inspect/lists.ts'
import { changesWhen } from '../inspect/operands.ts'
import { inspectSed } from '../inspect/sed.ts'
import { PRINTS, QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

const QUIET = '-l|--files-with-matches -c|--count -q|--quiet|--silent -o|--only-matching -i|--ignore-case'
const GREP: Program = {
  ...PRINTS,
  patternUnless: '-e -f',
  values: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -d -D --exclude
    --exclude-dir --label`,
  inputs: '-f|--file --include',
  inspect: listsMatches,
  switches: `${QUIET} -r|-R|--recursive -L|--files-without-match -h|--no-filename`,
}

/** Reading, searching and editing text. */
export const TEXT: Table = {
  [`cat tac nl more most rev fold fmt pr expand unexpand paste join comm diff3 delta
    difft strings od hexdump hd column col colrm look tsort base32 basenc glow`]: {
    ...PRINTS,
    examples: { read: 'cat -n a' },
  },
  'diff colordiff': {
    ...PRINTS,
    values: '--exclude|-x -U -I',
    switches: '--brief|-q',
    examples: { read: 'diff -ru a b' },
  },
  'wc cmp diffstat tokei sloccount': { ...READ, examples: { read: 'wc -l a' } },
  'cloc scc': {
    read: true,
    outputs: '-o|--output|--out|--report-file',
    examples: { change: 'cloc --out=report.txt .' },
  },
  'head tail': { ...PRINTS, values: '-n|--lines -c|--bytes', examples: { read: 'tail -n 5 a' } },
  cut: { ...PRINTS, values: '-d|--delimiter -f|--fields -c -b', examples: { read: 'cut -d , -f 1 a' } },
  less: { ...PRINTS, outputs: '-o|-O|--log-file', examples: { read: 'less a', change: 'less -o log a' } },
  'bat|batcat': {
    ...PRINTS,
    values: '-l|--language -r|--line-range',
    writes: '--pager',
    examples: { read: 'bat -r 1:9 a' },
  },
  'tr envsubst': { ...QUERY, content: 'shown', examples: { read: 'tr a b' } },
  'seq yes expr bc factor numfmt cal uuidgen': { ...QUERY, examples: { read: 'seq 9' } },
  sort: {
    ...PRINTS,
    values: '-k|--key -t|--field-separator -S -T',
    outputs: '-o|--output',
    writes: '--compress-program',
    examples: { change: 'sort -uo a a' },
  },
  'shuf base64 sdiff': { ...PRINTS, values: '-n -w', outputs: '-o|--output', examples: { change: 'shuf -o out a' } },
  iconv: {
    ...PRINTS,
    values: '-f -t',
    outputs: '-o|--output',
    examples: { read: 'iconv -t utf8 a', change: 'iconv -o b a' },
  },
  uniq: {
    ...PRINTS,
    maxOperands: 1,
    files: 'last',
    values: '-f|--skip-fields -s|--skip-chars -w|--check-chars',
    examples: { read: 'uniq -c -f 1 names.txt', change: 'uniq a b' },
  },
  xxd: {
    ...PRINTS,
    maxOperands: 1,
    files: 'last',
    style: 'whole',
    values: '-l|-len -s|-seek -c|-cols -g -o -n',
    examples: { read: 'xxd -l 64 README.md', change: 'xxd -r a.hex a.bin' },
  },

  'grep|egrep|fgrep|ggrep zgrep bzgrep xzgrep zipgrep': { ...GREP, examples: { read: 'grep -rn TODO src' } },
  'ag ack': { ...GREP, writes: '--pager', examples: { read: 'ag TODO', change: 'ag --pager ./x TODO' } },
  rg: {
    ...GREP,
    patternUnless: '-e -f --files',
    values: `${GREP.values} -t|--type -T|--type-not -r|--replace -j -M|--max-columns -E --max-depth --sort --color`,
    inputs: '-f|--file -g|--glob --iglob',
    switches: `${QUIET} --files-without-match --follow|-L -I|--no-filename`,
    writes: '--pre --hostname-bin',
    explicit: '--pre',
    examples: { change: 'rg --pre ./decode x' },
  },
  'ast-grep': {
    read: true,
    writes: '-U|--update-all -i|--interactive',
    inspect: changesWhen(/^new$/),
    examples: { read: 'ast-grep -p a', change: 'ast-grep -p a -r b -U' },
  },

  'sed|gsed': {
    content: 'shown',
    files: 'none',
    values: '-e|--expression -l',
    inputs: '-f|--file',
    writes: '-i|-I|--in-place',
    inspect: inspectSed,
    examples: { read: "sed -e 's/a/b/w /dev/stdout' README.md", change: "sed -n 'w out.txt' a" },
  },
  'awk|gawk|mawk|nawk': {
    content: 'shown',
    files: 'none',
    values: '-F|--field-separator -v|--assign -e|--source -i|--include -l|--load',
    inputs: '-f|--file|-E',
    inspect: inspectAwk,
    examples: { change: 'awk -f program.awk a' },
  },
  sd: {
    read: true,
    maxOperands: 2,
    files: 'edit',
    patternUnless: '',
    reads: '-p|--preview',
    examples: { read: 'sd a b', change: 'sd a b c.txt' },
  },
  patch: {
    files: 'edit',
    values: '-p',
    inputs: '-i|--input',
    chdir: '-d|--directory',
    outputs: '-o',
    reads: '--dry-run',
    switches: '-R|--reverse',
    work: 'unapply',
    examples: { read: 'patch --dry-run -i a.diff', change: 'patch -p 1 -i a.diff' },
  },
  'dos2unix unix2dos': { files: 'edit', reads: '-i|--info', examples: { read: 'dos2unix -i a', change: 'dos2unix a' } },
  'ed ex vi vim nvim nano emacs': { exact: true, files: 'edit', examples: { change: 'vim a' } },

  'jq|gojq|jaq': {
    ...PRINTS,
    patternUnless: '-f',
    inputs: '-f|--from-file',
    values: '--indent',
    writes: '--in-place',
    examples: { read: 'jq .name a.json' },
  },
  'yq xq tomlq': {
    ...PRINTS,
    files: 'edit',
    values: '-o|--output-format -p|--input-format -I|--indent',
    writes: '-i|--inplace|--in-place -s|--split-exp',
    examples: { change: "yq e -i '.a = 1' a.yml" },
  },
  xmllint: {
    ...PRINTS,
    style: 'whole',
    values: '--xpath',
    outputs: '-o|--output|-output',
    writes: '--shell',
    examples: { change: 'xmllint --format a.xml --output b.xml' },
  },
  'json.tool': {
    ...PRINTS,
    maxOperands: 1,
    files: 'last',
    values: '--indent',
    examples: { read: 'python -m json.tool a.json', change: 'python -m json.tool a.json b.json' },
  },
  'gron json_pp csvlook csvcut csvstat csvgrep csvjson htmlq': { ...PRINTS, examples: { read: 'gron a.json' } },
  mlr: {
    ...PRINTS,
    files: 'edit',
    writes: '-I',
    inspect: changesWhen(/\b(tee|split|system|exec)\b|> ?["$]/),
    examples: { read: 'mlr --csv cat a.csv', change: 'mlr -I --csv cat a.csv' },
  },
  plutil: {
    style: 'whole',
    reads: '-p -lint',
    examples: { read: 'plutil -p a.plist', change: 'plutil -convert json a.plist' },
  },
}
