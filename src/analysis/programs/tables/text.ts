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
  [`cat tac nl more most rev fold fmt pr expand unexpand paste join comm diff diff3 colordiff delta
    difft strings od hexdump hd column col colrm look tsort base32 basenc glow`]: PRINTS,
  'wc cmp diffstat tokei sloccount': READ,
  'cloc scc': { read: true, outputs: '-o|--output|--out|--report-file' },
  'head tail': { ...PRINTS, values: '-n|--lines -c|--bytes' },
  cut: { ...PRINTS, values: '-d|--delimiter -f|--fields -c -b' },
  less: { ...PRINTS, outputs: '-o|-O|--log-file' },
  'bat|batcat': { ...PRINTS, values: '-l|--language -r|--line-range', writes: '--pager' },
  'tr envsubst': { ...QUERY, content: 'shown' },
  'seq yes expr bc factor numfmt cal uuidgen': QUERY,
  sort: {
    ...PRINTS,
    values: '-k|--key -t|--field-separator -S -T',
    outputs: '-o|--output',
    writes: '--compress-program',
  },
  'shuf base64 sdiff': { ...PRINTS, values: '-n -w', outputs: '-o|--output' },
  iconv: { ...PRINTS, values: '-f -t', outputs: '-o|--output' },
  uniq: { ...PRINTS, maxOperands: 1, files: 'last', values: '-f|--skip-fields -s|--skip-chars -w|--check-chars' },
  xxd: { ...PRINTS, maxOperands: 1, files: 'last', style: 'whole', values: '-l|-len -s|-seek -c|-cols -g -o -n' },

  'grep|egrep|fgrep|ggrep zgrep bzgrep xzgrep zipgrep': GREP,
  'ag ack': { ...GREP, writes: '--pager' },
  rg: {
    ...GREP,
    patternUnless: '-e -f --files',
    values: `${GREP.values} -t|--type -T|--type-not -r|--replace -j -M|--max-columns -E --max-depth --sort --color`,
    inputs: '-f|--file -g|--glob --iglob',
    switches: `${QUIET} --files-without-match --follow|-L -I|--no-filename`,
    writes: '--pre --hostname-bin',
    explicit: '--pre',
  },
  'ast-grep': { read: true, writes: '-U|--update-all -i|--interactive', inspect: changesWhen(/^new$/) },

  'sed|gsed': {
    content: 'shown',
    files: 'none',
    values: '-e|--expression -l',
    inputs: '-f|--file',
    writes: '-i|-I|--in-place',
    inspect: inspectSed,
  },
  'awk|gawk|mawk|nawk': {
    content: 'shown',
    files: 'none',
    values: '-F|--field-separator -v|--assign -e|--source -i|--include -l|--load',
    inputs: '-f|--file|-E',
    inspect: inspectAwk,
  },
  sd: { read: true, maxOperands: 2, files: 'edit', patternUnless: '', reads: '-p|--preview' },
  patch: {
    files: 'edit',
    values: '-p',
    inputs: '-i|--input',
    chdir: '-d|--directory',
    outputs: '-o',
    reads: '--dry-run',
  },
  'dos2unix unix2dos': { files: 'edit', reads: '-i|--info' },
  'ed ex vi vim nvim nano emacs': { exact: true, files: 'edit' },

  'jq|gojq|jaq': {
    ...PRINTS,
    patternUnless: '-f',
    inputs: '-f|--from-file',
    values: '--indent',
    writes: '--in-place',
  },
  'yq xq tomlq': {
    ...PRINTS,
    files: 'edit',
    values: '-o|--output-format -p|--input-format -I|--indent',
    writes: '-i|--inplace|--in-place -s|--split-exp',
  },
  xmllint: { ...PRINTS, style: 'whole', values: '--xpath', outputs: '-o|--output|-output', writes: '--shell' },
  'json.tool': { ...PRINTS, maxOperands: 1, files: 'last', values: '--indent' },
  'gron json_pp csvlook csvcut csvstat csvgrep csvjson htmlq': PRINTS,
  mlr: { ...PRINTS, files: 'edit', writes: '-I', inspect: changesWhen(/\b(tee|split|system|exec)\b|> ?["$]/) },
  plutil: { style: 'whole', reads: '-p -lint' },
}
