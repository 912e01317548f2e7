import { inspectAwk } from '../inspect/awk.ts'
import { changesWhen } from '../inspect/operands.ts'
import { inspectSed } from '../inspect/sed.ts'
import { QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

const GREP: Program = {
  read: true,
  patternUnless: '-e -f',
  values: `-e|--regexp -A|--after-context -B|--before-context -C|--context -m|--max-count -d -D --exclude
    --exclude-dir --label`,
  inputs: '-f|--file --include',
  switches: '-r|-R|--recursive -i|--ignore-case',
}

/** Reading, searching and editing text. */
export const TEXT: Table = {
  [`cat tac nl wc more most rev fold fmt pr expand unexpand paste join comm cmp diff diff3 colordiff diffstat delta
    difft strings od hexdump hd column col colrm look tsort base32 basenc tokei glow sloccount`]: READ,
  'cloc scc': { read: true, outputs: '-o|--output|--out|--report-file' },
  'head tail': { read: true, values: '-n|--lines -c|--bytes' },
  cut: { read: true, values: '-d|--delimiter -f|--fields -c -b' },
  less: { read: true, outputs: '-o|-O|--log-file' },
  'bat|batcat': { read: true, values: '-l|--language -r|--line-range', writes: '--pager' },
  'tr seq yes expr bc factor numfmt envsubst cal uuidgen': QUERY,
  sort: {
    read: true,
    values: '-k|--key -t|--field-separator -S -T',
    outputs: '-o|--output',
    writes: '--compress-program',
  },
  'shuf base64 sdiff': { read: true, values: '-n -w', outputs: '-o|--output' },
  iconv: { read: true, values: '-f -t', outputs: '-o|--output' },
  uniq: { read: true, maxOperands: 1, files: 'last', values: '-f|--skip-fields -s|--skip-chars -w|--check-chars' },
  xxd: { read: true, maxOperands: 1, files: 'last', style: 'whole', values: '-l|-len -s|-seek -c|-cols -g -o -n' },

  'grep|egrep|fgrep|ggrep zgrep bzgrep xzgrep zipgrep': GREP,
  'ag ack': { ...GREP, writes: '--pager' },
  rg: {
    ...GREP,
    patternUnless: '-e -f --files',
    values: `${GREP.values} -t|--type -T|--type-not -r|--replace -j -M|--max-columns -E --max-depth --sort --color`,
    inputs: '-f|--file -g|--glob --iglob',
    switches: '-i|--ignore-case',
    writes: '--pre --hostname-bin',
    explicit: '--pre',
  },
  'ast-grep': { read: true, writes: '-U|--update-all -i|--interactive', inspect: changesWhen(/^new$/) },

  'sed|gsed': {
    files: 'none',
    values: '-e|--expression -l',
    inputs: '-f|--file',
    writes: '-i|-I|--in-place',
    inspect: inspectSed,
  },
  'awk|gawk|mawk|nawk': {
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
    read: true,
    patternUnless: '-f',
    inputs: '-f|--from-file',
    values: '--indent',
    writes: '--in-place',
  },
  'yq xq tomlq': {
    read: true,
    files: 'edit',
    values: '-o|--output-format -p|--input-format -I|--indent',
    writes: '-i|--inplace|--in-place -s|--split-exp',
  },
  xmllint: { read: true, style: 'whole', values: '--xpath', outputs: '-o|--output|-output', writes: '--shell' },
  'json.tool': { read: true, maxOperands: 1, files: 'last', values: '--indent' },
  'gron json_pp csvlook csvcut csvstat csvgrep csvjson htmlq': READ,
  mlr: { read: true, files: 'edit', writes: '-I', inspect: changesWhen(/\b(tee|split|system|exec)\b|> ?["$]/) },
  plutil: { style: 'whole', reads: '-p -lint' },
}
