import type { Word } from '../../shell/steps.ts'
import { CHECK, PRINTS, QUERY } from '../program.ts'
import type { Program, Table } from '../program.ts'

const WRAPPER: Program = { ...QUERY, runs: 'wrapper' }

/** `sudo -n true` only asks whether `sudo` would work. */
const doesSomething = ([command]: Word[]): boolean =>
  command !== undefined && !/^(true|:|id|whoami)$/.test(command.value)

/** Programs that run other commands. */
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
  'ssh-agent sshpass proxychains|proxychains4 torsocks firejail corepack env-cmd entr watchexec': {
    runs: 'runner',
    values: '-a -p -f -t -u|--unit -w|--watch --exts',
    examples: { change: 'ssh-agent git push' },
  },
  sail: {
    runs: 'runner',
    hazard: {
      volume: ({ words }) =>
        words[1]?.value === 'down' && words.find(({ value }) => /^(-v|--volumes)$/.test(value))?.value,
    },
    examples: { change: 'sail down', data: 'sail artisan migrate:fresh', volume: 'sail down -v' },
  },
  'systemd-run': {
    runs: 'runner',
    values: '-p -u|--unit --on-calendar --on-active --on-boot',
    hazard: { schedule: '--on-calendar --on-active --on-boot' },
    examples: { change: 'systemd-run --user make', schedule: 'systemd-run --on-calendar=daily make' },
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
    runs: 'feeder',
    files: 'none',
    values: '-j|--jobs -n -N -I',
    examples: { change: 'parallel gzip ::: a b' },
  },

  'sudo|doas|pkexec|gsudo|run0': {
    hazard: {
      root: args =>
        !args.has('-l') && (doesSomething(args.launched) || args.has('-i', '-s', '-e')) && args.words[0]!.value,
    },
    ...QUERY,
    exact: true,
    runs: 'runner',
    values: '-u|--user -g|--group -h|--host -p|--prompt -C -r -t -T -U',
    chdir: '-D|--chdir',
    reads: '-l|--list',
    writes: '-i|--login -s|--shell -e|--edit',
    examples: { read: ['sudo -l', 'sudo -n true'], root: 'sudo apt install jq' },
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
}
