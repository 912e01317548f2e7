import { inspectPerl } from '../inspect/perl.ts'
import { CHECK, PRINTS, QUERY } from '../program.ts'
import type { Program, Table } from '../program.ts'

const WRAPPER: Program = { ...QUERY, runs: 'wrapper' }
const INTERPRETER: Program = { runs: 'script', files: 'edit' }

/** Programs that run other commands, or code. */
export const LAUNCHERS: Table = {
  env: { ...WRAPPER, values: '-u|--unset', chdir: '-C|--chdir', code: '-S|--split-string' },
  'timeout|gtimeout': { ...WRAPPER, skip: 1, values: '-s|--signal -k|--kill-after' },
  'time|gtime': { ...WRAPPER, values: '-f|--format', outputs: '-o|--output' },
  nice: { ...WRAPPER, values: '-n|--adjustment' },
  ionice: { ...WRAPPER, values: '-c|--class -n|--classdata', writes: '-p' },
  stdbuf: { ...WRAPPER, values: '-i -o -e' },
  taskset: { ...WRAPPER, skip: 1, writes: '-p' },
  command: { ...WRAPPER, reads: '-v -V' },
  exec: { ...WRAPPER, values: '-a' },
  'nohup setsid builtin unbuffer chronic caffeinate busybox cross-env winpty': WRAPPER,
  rtk: {
    launcher: 'proxy',
    sub: {
      'proxy test err summary': WRAPPER,
      'read smart json log': PRINTS,
      'gain discover deps': QUERY,
      'lint format': CHECK,
    },
  },
  'ssh-agent sshpass proxychains|proxychains4 torsocks firejail systemd-run corepack sail env-cmd entr watchexec': {
    runs: 'runner',
    values: '-a -p -f -t -u|--unit -w|--watch --exts',
  },
  'gosu su-exec': { exact: true, runs: 'runner', skip: 1 },
  xargs: {
    ...QUERY,
    runs: 'feeder',
    content: 'shown',
    values: '-I|-J -n|--max-args -P|--max-procs -L|--max-lines -d|--delimiter -s|--max-chars -E',
    inputs: '-a|--arg-file',
  },
  parallel: { exact: true, runs: 'runner', files: 'none', values: '-j|--jobs -n -N -I' },

  'sudo|doas': {
    ...QUERY,
    exact: true,
    runs: 'runner',
    values: '-u|--user -g|--group -h|--host -p|--prompt -C -r -t -T -U',
    chdir: '-D|--chdir',
    reads: '-l|--list',
    writes: '-i|--login -s|--shell -e|--edit',
  },
  'su runuser script nix-shell': { exact: true, shell: 'bash', code: '-c|--command|--run' },
  flock: { runs: 'runner', skip: 1, shell: 'bash', values: '-w|--timeout -E', code: '-c|--command' },
  'chroot nsenter unshare': { exact: true, runs: 'remote', skip: 1 },
  'strace ltrace valgrind xvfb-run dotenv': { runs: 'runner', values: '-e -p -s', outputs: '-o' },
  ssh: {
    exact: true,
    runs: 'remote',
    skip: 1,
    shell: 'bash',
    files: 'none',
    reads: '-V -G',
    content: 'sent',
    values: '-p -i -l -o -F -J -L -R -D -b -c -E -S -W',
  },
  wsl: { exact: true, runs: 'remote', values: '-d|--distribution -u|--user --cd', reads: '-l|--list --status' },
  watch: { ...WRAPPER, shell: 'bash', values: '-n|--interval' },
  eval: { ...WRAPPER, shell: 'bash' },
  trap: {
    ...QUERY,
    shell: 'bash',
    inspect: ({ operands }) =>
      operands[0] && operands.length > 1 && operands[0].value !== '-' ? { code: operands[0] } : undefined,
  },
  'source|.': { runs: 'script', shell: 'bash' },
  'bash|sh|zsh|dash|ksh|ash': {
    runs: 'script',
    shell: 'bash',
    module: '-c',
    values: '-o -O --rcfile --init-file',
    reads: '-n',
    files: 'read',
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
  },
  cmd: {
    exact: true,
    // cmd.exe has a syntax of its own, so only a lone built-in that prints is understood.
    inspect: ({ words }) => {
      const line = words
        .slice(1)
        .map(word => word.value)
        .join(' ')
      return /^\/c (dir|type|ver|where|echo|tree|set)\b[^&|<>=^\n]*$/i.test(line)
        ? { changes: false }
        : { hidden: line }
    },
  },

  'python|python3|py|pypy3': { ...INTERPRETER, module: '-m', code: '-c', values: '-W -X', reads: '-V|--version' },
  'node|nodejs': {
    check: 'named',
    ...INTERPRETER,
    code: '-e|--eval -p|--print|-pe',
    values: '-r|--require --import --loader|--experimental-loader -C|--conditions --run --test-name-pattern',
    inputs: '--env-file',
    explicit: '-r --import --loader',
    reads: '-v|--version -c|--check',
    tasks: '--test --run',
  },
  'tsx ts-node vite-node nodemon': { ...INTERPRETER, code: '-e|--eval -p|--print', reads: '-v|--version' },
  perl: {
    ...INTERPRETER,
    content: 'shown',
    inspect: inspectPerl,
    code: '-e|-E',
    values: '-I -M -m -F',
    reads: '-v -V',
  },
  ruby: { ...INTERPRETER, code: '-e', values: '-I -r', explicit: '-r', reads: '-c', version: '-v' },
  php: { ...INTERPRETER, code: '-r', values: '-d -c', reads: '-v|--version -l -m -i --ini', tasks: '-S' },
  'lua luajit Rscript julia elixir groovy osascript fish tclsh expect': { ...INTERPRETER, code: '-e -c' },
  java: {
    ...INTERPRETER,
    style: 'whole',
    module: '-jar',
    values: '-cp|-classpath|--class-path',
    reads: '-version --list-modules',
  },
}
