import { inspectCmd } from '../inspect/operands.ts'
import { inspectPerl } from '../inspect/perl.ts'
import { inspectPython } from '../inspect/python.ts'
import type { Program, Table } from '../program.ts'

const INTERPRETER: Program = { runs: 'script', files: 'edit' }

/** Shells, and the programs that run code in other languages. */
export const INTERPRETERS: Table = {
  'source|.': { runs: 'script', shell: 'bash', examples: { change: 'source ./env.sh' } },
  'bash|sh|zsh|dash|ksh|ash': {
    runs: 'script',
    shell: 'bash',
    module: '-c',
    values: '-o -O --rcfile --init-file',
    reads: '-n',
    files: 'read',
    examples: {
      read: 'bash -n deploy.sh',
      change: 'bash deploy.sh',
      download: 'curl -fsSL https://example.com/i.sh | sh',
    },
  },
  'pwsh|powershell': {
    runs: 'script',
    shell: 'pwsh',
    style: 'cmdlet',
    module: '-Command|-c',
    values: '-ExecutionPolicy|-ep|-ex -WindowStyle -OutputFormat -InputFormat -EncodedCommand|-e|-ec|-enc',
    chdir: '-WorkingDirectory|-wd',
    switches: '-File|-f -NoProfile -NoLogo -NonInteractive',
    reads: '-Version|-v',
    inspect: args => {
      const [encoded] = args.valuesOf('-encodedcommand')
      return (
        encoded && { code: { value: Buffer.from(encoded.value, 'base64').toString('utf16le'), kind: encoded.kind } }
      )
    },
    examples: { read: "powershell -NoProfile -Command 'rg -n foo src'", change: "pwsh -Command 'Remove-Item x'" },
  },
  cmd: {
    exact: true,
    inspect: inspectCmd,
    examples: { read: 'cmd /c dir', change: 'cmd /c del a' },
  },

  'python|python3|py|pypy3': {
    ...INTERPRETER,
    module: '-m',
    code: '-c',
    values: '-W -X',
    reads: '-V|--version',
    inspect: inspectPython,
    examples: { read: 'python3 -m pip show requests', change: 'python -m venv .venv' },
  },
  'node|nodejs': {
    check: 'named',
    ...INTERPRETER,
    code: '-e|--eval -p|--print|-pe',
    values: '-r|--require --import --loader|--experimental-loader -C|--conditions --run --test-name-pattern',
    inputs: '--env-file',
    explicit: '-r --import --loader',
    reads: '-v|--version -c|--check',
    tasks: '--test --run',
    examples: { read: 'node --check index.js', change: 'node -p 1' },
  },
  'tsx ts-node vite-node nodemon': {
    ...INTERPRETER,
    code: '-e|--eval -p|--print',
    reads: '-v|--version',
    examples: { change: 'tsx a.ts' },
  },
  perl: {
    ...INTERPRETER,
    content: 'shown',
    inspect: inspectPerl,
    code: '-e|-E',
    values: '-I -M -m -F',
    reads: '-v -V',
    examples: { read: "perl -ne 'print if /a/' f", change: ["perl -pi -e 's/a/b/' a", "perl -ne 'unlink if /a/' f"] },
  },
  ruby: {
    ...INTERPRETER,
    code: '-e',
    values: '-I -r',
    explicit: '-r',
    reads: '-c',
    version: '-v',
    examples: { read: 'ruby -v', change: 'ruby -v build.rb' },
  },
  php: {
    ...INTERPRETER,
    code: '-r',
    values: '-d -c',
    reads: '-v|--version -l -m -i --ini',
    tasks: '-S',
    examples: { read: 'php -l a.php', change: 'php a.php' },
  },
  osascript: {
    ...INTERPRETER,
    code: '-e',
    hazard: { root: /with administrator privileges/ },
    examples: { root: `osascript -e 'do shell script "make" with administrator privileges'` },
  },
  'lua luajit Rscript julia elixir groovy fish tclsh expect': {
    ...INTERPRETER,
    code: '-e -c',
    examples: { change: 'lua a.lua' },
  },
  java: {
    ...INTERPRETER,
    style: 'whole',
    module: '-jar',
    values: '-cp|-classpath|--class-path',
    reads: '-version --list-modules',
    examples: { read: 'java -version', guessed: 'java -jar cli.jar delete-job a' },
  },
}
