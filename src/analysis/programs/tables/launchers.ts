import { inspectPerl } from '../inspect/perl.ts'
import { CHECK, PRINTS, QUERY } from '../program.ts'
import type { Program, Table } from '../program.ts'

const WRAPPER: Program = { ...QUERY, runs: 'wrapper' }
const INTERPRETER: Program = { runs: 'script', files: 'edit' }

/** Programs that run other commands, or code. */
export const LAUNCHERS: Table = {
  env: {
    ...WRAPPER,
    values: '-u|--unset',
    chdir: '-C|--chdir',
    code: '-S|--split-string',
    examples: { read: 'env', change: "env -S 'rm x'" },
  },
  'timeout|gtimeout': {
    ...WRAPPER,
    skip: 1,
    values: '-s|--signal -k|--kill-after',
    examples: { read: 'timeout -k 1 5 git status' },
  },
  'time|gtime': {
    ...WRAPPER,
    values: '-f|--format',
    outputs: '-o|--output',
    examples: { change: '/usr/bin/time -o t.txt ls' },
  },
  nice: { ...WRAPPER, values: '-n|--adjustment', examples: { read: 'nice -n 5 ls' } },
  ionice: {
    ...WRAPPER,
    values: '-c|--class -n|--classdata',
    writes: '-p',
    examples: { read: 'ionice -c 3 ls', change: 'ionice -c 3 -p 7' },
  },
  stdbuf: { ...WRAPPER, values: '-i -o -e', examples: { read: 'stdbuf -o L cat a' } },
  taskset: { ...WRAPPER, skip: 1, writes: '-p', examples: { read: 'taskset 1 ls' } },
  command: { ...WRAPPER, reads: '-v -V', examples: { change: 'command rm x' } },
  exec: { ...WRAPPER, values: '-a', examples: { read: 'exec ls' } },
  'nohup setsid builtin unbuffer chronic caffeinate busybox cross-env winpty': {
    ...WRAPPER,
    examples: { read: 'nohup ls', change: 'nohup make' },
  },
  rtk: {
    launcher: 'proxy',
    sub: {
      'proxy test err summary': WRAPPER,
      'read smart json log': PRINTS,
      'gain discover deps': QUERY,
      'lint format': CHECK,
    },
    examples: {
      read: ['rtk git status', 'rtk proxy cat a'],
      change: 'rtk test bun test',
      forcePush: 'rtk git push -f',
    },
  },
  'ssh-agent sshpass proxychains|proxychains4 torsocks firejail systemd-run corepack sail env-cmd entr watchexec': {
    runs: 'runner',
    values: '-a -p -f -t -u|--unit -w|--watch --exts',
    examples: { change: 'ssh-agent git push', data: 'sail artisan migrate:fresh' },
  },
  'gosu su-exec': { exact: true, runs: 'runner', skip: 1, examples: { data: 'gosu postgres dropdb app' } },
  xargs: {
    ...QUERY,
    runs: 'feeder',
    content: 'shown',
    values: '-I|-J -n|--max-args -P|--max-procs -L|--max-lines -d|--delimiter -s|--max-chars -E',
    inputs: '-a|--arg-file',
    examples: { read: 'xargs -n 1 wc -l', change: 'xargs rm' },
  },
  parallel: {
    exact: true,
    runs: 'runner',
    files: 'none',
    values: '-j|--jobs -n -N -I',
    examples: { change: 'parallel gzip ::: a b' },
  },

  'sudo|doas|pkexec|gsudo|run0': {
    hazard: {
      root: args => !args.has('-l') && (args.launched.length > 0 || args.has('-i', '-s', '-e')) && args.words[0]!.value,
    },
    ...QUERY,
    exact: true,
    runs: 'runner',
    values: '-u|--user -g|--group -h|--host -p|--prompt -C -r -t -T -U',
    chdir: '-D|--chdir',
    reads: '-l|--list',
    writes: '-i|--login -s|--shell -e|--edit',
    examples: { read: 'sudo -l', root: 'sudo apt install jq' },
  },
  'su runuser runas': {
    exact: true,
    shell: 'bash',
    code: '-c|--command',
    hazard: 'root',
    examples: { root: 'su -c make' },
  },
  'script nix-shell': {
    exact: true,
    shell: 'bash',
    code: '-c|--command|--run',
    examples: { change: 'nix-shell --run make' },
  },
  flock: {
    runs: 'runner',
    skip: 1,
    shell: 'bash',
    values: '-w|--timeout -E',
    code: '-c|--command',
    examples: { change: 'flock a.lock make' },
  },
  'chroot nsenter unshare': { exact: true, runs: 'remote', skip: 1, examples: { change: 'chroot /mnt ls' } },
  'strace ltrace valgrind xvfb-run dotenv': {
    runs: 'runner',
    values: '-e -p -s',
    outputs: '-o',
    examples: { change: 'dotenv -e .env.test jest' },
  },
  ssh: {
    exact: true,
    runs: 'remote',
    skip: 1,
    shell: 'bash',
    files: 'none',
    reads: '-V -G',
    content: 'sent',
    values: '-p -i -l -o -F -J -L -R -D -b -c -E -S -W',
    examples: {
      change: ['ssh box ls', "ssh box 'sudo rm -r /tmp/a'"],
      otherMachine: "ssh box 'rm -r /srv/app'",
      volume: 'ssh box docker volume rm db',
    },
  },
  wsl: {
    hazard: { disk: '--unregister' },
    exact: true,
    runs: 'remote',
    values: '-d|--distribution -u|--user --cd',
    reads: '-l|--list --status',
    examples: { read: 'wsl -l', disk: 'wsl --unregister Ubuntu' },
  },
  watch: {
    ...WRAPPER,
    shell: 'bash',
    values: '-n|--interval',
    examples: { read: "watch -n 1 'git status'", change: "watch 'touch x'" },
  },
  eval: { ...WRAPPER, shell: 'bash', examples: { change: "eval 'rm x'" } },
  trap: {
    ...QUERY,
    shell: 'bash',
    inspect: ({ operands }) =>
      operands[0] && operands.length > 1 && operands[0].value !== '-' ? { code: operands[0] } : undefined,
    examples: { change: "trap 'rm -f lock' EXIT" },
  },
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
    examples: { read: 'cmd /c dir', change: 'cmd /c del a' },
  },

  'python|python3|py|pypy3': {
    ...INTERPRETER,
    module: '-m',
    code: '-c',
    values: '-W -X',
    reads: '-V|--version',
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
  'lua luajit Rscript julia elixir groovy osascript fish tclsh expect': {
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
