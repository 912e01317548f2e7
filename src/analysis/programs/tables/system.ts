import { listsOperands } from '../inspect/lists.ts'
import { changesWhen, readsWhen } from '../inspect/operands.ts'
import { ACTION, EXACT, LISTS, PRINTS, QUERY, risking } from '../program.ts'
import type { Table } from '../program.ts'

/** The shell's built-ins, processes, services and disks. */
export const SYSTEM: Table = {
  'echo printf': {
    ...QUERY,
    content: 'shown',
    inspect: listsOperands,
    examples: { read: 'echo ${API_TOKEN:+set}', reveal: 'echo $API_TOKEN' },
  },
  [`true false : cd pushd popd dirs export declare typeset local readonly unset set shopt shift read
    mapfile readarray getopts let exit return break continue wait sleep jobs type help times ulimit umask
    compgen clear tput`]: { ...QUERY, examples: { read: 'cd src' } },
  alias: { ...LISTS, examples: { read: 'alias' } },
  hash: { ...QUERY, writes: '-p', examples: { read: 'hash -r', change: 'hash -p ./a ls' } },
  history: { ...QUERY, writes: '-c -d -w -a', examples: { read: 'history', change: 'history -c' } },
  [`which whereis where whatis apropos tldr printenv whoami id groups users who w last logname tty uname arch nproc
    uptime free vmstat iostat mpstat vm_stat lscpu lsmem lsblk lsusb lspci lsmod lshw blkid lsb_release sw_vers
    system_profiler getconf getent locale ps pstree pgrep pidof pmap top htop lsof netstat
    pbpaste systeminfo tasklist pg_isready apt-cache dpkg-query
    pkg-config getenforce`]: { ...QUERY, examples: { read: 'apt-cache policy jq', reveal: 'printenv API_TOKEN' } },
  'ping ping6 traceroute tracert tracepath dig nslookup host whois': {
    ...QUERY,
    content: 'sent',
    examples: { read: 'dig example.com' },
  },
  findstr: { ...PRINTS, examples: { read: 'findstr TODO a' } },
  'man info': {
    ...QUERY,
    writes: '-P|--pager -H|--html -o|--output',
    examples: { read: 'man ls', change: 'man -P ./x ls' },
  },
  date: {
    ...QUERY,
    values: '-d|--date -r -f -v',
    switches: '-Iseconds -Iminutes -Ihours -Ins',
    writes: '-s|--set',
    inspect: changesWhen(/^\d{8}(\d\d){0,2}(\.\d\d)?$/),
    examples: { read: 'date -d yesterday +%F', change: 'date -s 12:00' },
  },
  hostname: { ...LISTS, writes: '-F|--file', examples: { change: 'hostname box' } },
  mount: { ...LISTS, exact: true, values: '-t', writes: '-a|--all', examples: { read: 'mount', change: 'mount -a' } },
  ipconfig: {
    exact: true,
    inspect: readsWhen(/^(\/all|\/displaydns)?$/i),
    examples: { read: 'ipconfig /all', change: 'ipconfig /release' },
  },
  ifconfig: { ...LISTS, exact: true, maxOperands: 1, examples: { read: 'ifconfig en0', change: 'ifconfig en0 down' } },
  'route arp': { ...LISTS, exact: true, examples: { read: 'route -n', change: 'route add default gw a' } },
  ip: {
    exact: true,
    files: 'none',
    style: 'whole',
    inspect: readsWhen(/^\w+( (show|list|ls|get)\b.*)?$/),
    examples: { read: 'ip -br addr show', change: 'ip link set eth0 down' },
  },
  ss: { ...QUERY, writes: '-K|--kill', examples: { read: 'ss -ltnp' } },
  fuser: { ...QUERY, exact: true, writes: '-k|--kill', examples: { change: 'fuser -k 3000/tcp' } },
  dmesg: {
    ...QUERY,
    writes: '-c|--read-clear -C|--clear -n -D -E',
    examples: { read: 'dmesg -T', change: 'dmesg -C' },
  },
  sysctl: {
    ...QUERY,
    hazard: 'machine',
    exact: true,
    writes: '-w|--write -p|--load --system',
    inspect: changesWhen(/=/),
    examples: { read: 'sysctl -n hw.ncpu', machine: 'sysctl -w a=1' },
  },
  'nvidia-smi': {
    ...QUERY,
    style: 'whole',
    writes: '-pm -pl -r|--gpu-reset -ac -rac -lgc -rgc -c -e -mig -f',
    examples: { read: 'nvidia-smi', change: 'nvidia-smi -pm 1' },
  },
  swapon: { exact: true, reads: '-s|--summary --show', examples: { read: 'swapon --show', change: 'swapon -a' } },
  ldconfig: { reads: '-p|--print-cache', examples: { read: 'ldconfig -p', change: 'ldconfig' } },
  kill: {
    hazard: { machine: /(?<=\S )-1$|(?<=^| )1$/ },
    exact: true,
    files: 'none',
    style: 'whole',
    reads: '-l -L -0',
    examples: { read: 'kill -0 123', change: 'kill 1234', machine: 'kill -9 -1' },
  },
  'pkill killall taskkill umount setx': { ...EXACT, examples: { change: 'pkill -f vite' } },
  'shutdown telinit killall5 reboot halt poweroff useradd userdel deluser usermod groupdel gpasswd passwd chpasswd chsh visudo bcdedit':
    {
      ...risking('machine'),
      examples: { machine: 'shutdown -h now' },
    },
  'mkfs mke2fs mkswap wipefs blkdiscard resize2fs growpart lvremove lvreduce lvresize vgremove pvremove pvcreate diskpart format.com':
    {
      ...risking({ disk: /^(?!.*\.(img|iso)$)/ }),
      reads: '--no-act',
      examples: { change: 'mkfs.ext4 a.img', disk: 'mkfs.ext4 /dev/sdb1' },
    },
  'fdisk sfdisk gdisk sgdisk cfdisk parted': {
    ...risking({ disk: /^(?!.* print( \w+)?$)/ }),
    reads: '-l|--list -p|--print --dump',
    examples: { read: 'fdisk -l', disk: 'parted /dev/sda rm 1' },
  },
  'zfs zpool btrfs cryptsetup mdadm dmsetup nvme hdparm vssadmin tmutil': {
    ...risking({
      disk: /\b(destroy|rollback|delete\w*|remove\w*|luksFormat|(luks)?erase|format|zero-superblock)\b|--(create|stop)/i,
    }),
    inspect: readsWhen(/^(list|status)/),
    examples: { read: 'zfs list', disk: 'zfs destroy tank/a' },
  },
  diskutil: {
    ...risking({ disk: /\b(\w*erase|partition|reformat|zero|random|delete)\w*/i }),
    inspect: readsWhen(/^(list|info)\b/),
    examples: { change: 'diskutil unmount a', disk: 'diskutil eraseDisk APFS a disk2' },
  },
  'iptables ip6tables': {
    ...risking('machine'),
    reads: '-L|--list -S|--list-rules',
    examples: { read: 'iptables -L', machine: 'iptables -F' },
  },
  'at schtasks': {
    ...risking({ schedule: /^(?!\/query|$)/i }),
    reads: '-l -c',
    examples: { read: 'at -l', schedule: 'schtasks /create /tn a /tr a.cmd' },
  },
  crontab: {
    exact: true,
    hazard: 'schedule',
    values: '-u',
    reads: '-l',
    examples: { read: 'crontab -l', schedule: 'crontab -r' },
  },
  whenever: {
    exact: true,
    hazard: { schedule: '-i --update-crontab -w --write-crontab -c --clear-crontab' },
    examples: { change: 'whenever', schedule: 'whenever --update-crontab' },
  },
  'nixos-rebuild darwin-rebuild': {
    exact: true,
    hazard: { machine: /\b(switch|boot)\b/ },
    examples: { change: 'nixos-rebuild build', machine: 'nixos-rebuild switch' },
  },
  systemctl: {
    values: '-t|--type -p|--property -n|--lines -H -M --state',
    bare: 'list-units',
    sub: {
      'status show cat get-default show-environment': QUERY,
      'list-*': QUERY,
      'is-*': QUERY,
      'stop disable mask kill isolate poweroff reboot halt': risking({ machine: /^(?!.*--user)/ }),
      enable: risking('schedule'),
      '*': { exact: true, files: 'none' },
    },
    examples: {
      read: 'systemctl is-active nginx',
      change: 'systemctl --user stop a',
      machine: 'systemctl stop nginx',
      schedule: 'systemctl enable a.timer',
    },
  },
  service: {
    ...risking({ machine: / stop$/ }),
    inspect: readsWhen(/^(\S+ status)?$/),
    examples: { read: 'service nginx status', machine: 'service nginx stop' },
  },
  journalctl: {
    ...QUERY,
    exact: true,
    hazard: { machine: /--vacuum-\w+/ },
    writes: '--vacuum-time --vacuum-size --vacuum-files --rotate --flush --sync --setup-keys --update-catalog',
    examples: { read: 'journalctl -u nginx -n 50 --no-pager', machine: 'journalctl --vacuum-time=1d' },
  },
  'timedatectl hostnamectl localectl loginctl resolvectl': {
    exact: true,
    inspect: readsWhen(/^(status|show|list-|query|$)/),
    examples: { read: 'timedatectl', change: 'hostnamectl set-hostname a' },
  },
  'launchctl supervisorctl ufw nft reg sc netsh csrutil spctl': {
    hazard: {
      schedule: /^(load|bootstrap|submit)\b/,
      machine:
        /(?<=^|^--force )(unload|bootout|remove|disable|reset|flush|delete|add|import)\b|--master-disable|state off/i,
    },
    exact: true,
    inspect: readsWhen(/^(list|print|status|info|read|query)\b/),
    examples: { read: 'launchctl list', schedule: 'launchctl load a.plist', machine: 'ufw disable' },
  },
  'dscl net': {
    exact: true,
    style: 'whole',
    hazard: { machine: /(?<= )[-/](add|create|delete|passwd)\b/i },
    examples: { change: 'net user', machine: 'net user ada /delete' },
  },
  defaults: {
    exact: true,
    inspect: readsWhen(/^read\b/),
    hazard: { machine: /\bdelete\b/ },
    examples: { read: 'defaults read a', change: 'defaults write a b c', machine: 'defaults delete a' },
  },
  pm2: {
    sub: { 'list|ls|status jlist logs show|describe|info': QUERY, 'delete kill flush': EXACT, '*': { names: 1 } },
    examples: { read: 'pm2 ls', change: 'pm2 restart api' },
  },
  tmux: {
    values: '-L -S -t',
    sub: {
      'ls has-session': QUERY,
      'list-*': QUERY,
      'capture-pane': { reads: '-p' },
      'new-session|new new-window|neww split-window|splitw respawn-pane run-shell|run send-keys|send': {
        exact: true,
        runs: 'runner',
        shell: 'bash',
        values: '--session|-s -n -e -x -y -F',
        chdir: '-c',
      },
      '*': EXACT,
    },
    examples: { read: 'tmux ls', change: 'tmux new -d make', forcePush: "tmux new -d -s a 'git push -f'" },
  },
  screen: {
    exact: true,
    runs: 'runner',
    style: 'whole',
    values: '-S -dmS -c -p -t -Logfile',
    reads: '-ls -list',
    examples: { read: 'screen -ls', change: 'screen -dmS a make' },
  },
  nginx: { exact: true, reads: '-t -T -v -V', examples: { read: 'nginx -t', change: 'nginx -s reload' } },
  'open xdg-open code pbcopy': { ...ACTION, examples: { change: 'open index.html' } },

  dsh: {
    exact: true,
    values: '--profile',
    reads: '--dump --dump-config',
    sub: { web: { exact: true, reads: '--dump' }, '*': EXACT },
    examples: { read: 'dsh --dump-config', change: 'dsh web' },
  },
}
