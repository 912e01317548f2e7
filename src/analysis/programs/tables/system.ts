import { inspectRequest, inspectWget } from '../inspect/http.ts'
import { listsOperands } from '../inspect/lists.ts'
import { changesWhen, readsWhen } from '../inspect/operands.ts'
import { inspectSql } from '../inspect/sql.ts'
import { ACTION, EXACT, LISTS, PRINTS, QUERY } from '../program.ts'
import type { Table } from '../program.ts'

const withUpperCase = (names: string): string => `${names} ${names.toUpperCase()}`

/** The shell's built-ins, processes, services, the network and databases. */
export const SYSTEM: Table = {
  'echo printf': { ...QUERY, content: 'shown', inspect: listsOperands },
  [`true false : cd pushd popd dirs export declare typeset local readonly unset set shopt shift read
    mapfile readarray getopts let exit return break continue wait sleep jobs type help times ulimit umask
    compgen clear tput`]: QUERY,
  alias: LISTS,
  hash: { ...QUERY, writes: '-p' },
  history: { ...QUERY, writes: '-c -d -w -a' },
  [`which whereis where whatis apropos tldr printenv whoami id groups users who w last logname tty uname arch nproc
    uptime free vmstat iostat mpstat vm_stat lscpu lsmem lsblk lsusb lspci lsmod lshw blkid lsb_release sw_vers
    system_profiler getconf getent locale ps pstree pgrep pidof pmap top htop lsof netstat ping ping6 traceroute
    tracert tracepath dig nslookup host whois pbpaste systeminfo tasklist pg_isready apt-cache dpkg-query
    pkg-config getenforce`]: QUERY,
  findstr: PRINTS,
  'man info': { ...QUERY, writes: '-P|--pager -H|--html -o|--output' },
  date: {
    ...QUERY,
    values: '-d|--date -r -f -v',
    switches: '-Iseconds -Iminutes -Ihours -Ins',
    writes: '-s|--set',
    inspect: changesWhen(/^\d{8}(\d\d){0,2}(\.\d\d)?$/),
  },
  hostname: { ...LISTS, writes: '-F|--file' },
  mount: { ...LISTS, exact: true, values: '-t', writes: '-a|--all' },
  ipconfig: { exact: true, inspect: readsWhen(/^(\/all|\/displaydns)?$/i) },
  ifconfig: { ...LISTS, exact: true, maxOperands: 1 },
  'route arp': { ...LISTS, exact: true },
  ip: { exact: true, files: 'none', style: 'whole', inspect: readsWhen(/^\w+( (show|list|ls|get)\b.*)?$/) },
  ss: { ...QUERY, writes: '-K|--kill' },
  fuser: { ...QUERY, exact: true, writes: '-k|--kill' },
  dmesg: { ...QUERY, writes: '-c|--read-clear -C|--clear -n -D -E' },
  sysctl: { ...QUERY, exact: true, writes: '-w|--write -p|--load --system', inspect: changesWhen(/=/) },
  'nvidia-smi': { ...QUERY, style: 'whole', writes: '-pm -pl -r|--gpu-reset -ac -rac -lgc -rgc -c -e -mig -f' },
  swapon: { exact: true, reads: '-s|--summary --show' },
  ldconfig: { reads: '-p|--print-cache' },
  kill: { exact: true, files: 'none', style: 'whole', reads: '-l -L -0' },
  'pkill killall taskkill shutdown reboot halt poweroff umount mkfs fdisk useradd userdel usermod passwd setx': EXACT,
  'iptables ip6tables': { exact: true, reads: '-L|--list -S|--list-rules' },
  crontab: { exact: true, values: '-u', reads: '-l' },
  systemctl: {
    values: '-t|--type -p|--property -n|--lines -H -M --state',
    bare: 'list-units',
    sub: {
      'status show cat get-default show-environment': QUERY,
      'list-*': QUERY,
      'is-*': QUERY,
      '*': { exact: true, files: 'none' },
    },
  },
  service: { exact: true, inspect: readsWhen(/^(\S+ status)?$/) },
  journalctl: {
    ...QUERY,
    exact: true,
    writes: '--vacuum-time --vacuum-size --vacuum-files --rotate --flush --sync --setup-keys --update-catalog',
  },
  'timedatectl hostnamectl localectl loginctl resolvectl': {
    exact: true,
    inspect: readsWhen(/^(status|show|list-|query|$)/),
  },
  'launchctl supervisorctl ufw diskutil defaults reg sc': {
    exact: true,
    inspect: readsWhen(/^(list|print|status|info|read|query)\b/),
  },
  pm2: {
    sub: { 'list|ls|status jlist logs show|describe|info': QUERY, 'delete kill flush': EXACT, '*': { names: 1 } },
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
        values: '-s -n -e -x -y -F',
        chdir: '-c',
      },
      '*': EXACT,
    },
  },
  screen: { exact: true, runs: 'runner', style: 'whole', values: '-S -dmS -c -p -t -Logfile', reads: '-ls -list' },
  nginx: { exact: true, reads: '-t -T -v -V' },
  'open xdg-open code pbcopy': ACTION,

  // In Windows PowerShell the name is an alias of Invoke-WebRequest, whence `-Method` and `-Body`.
  curl: {
    content: 'sent',
    ...QUERY,
    exact: true,
    values: `-X|--request|-Method -H|--header -u|--user -A|--user-agent -e|--referer -m|--max-time
      -w|--write-out -x|--proxy -b|--cookie -r|--range --connect-timeout --retry --resolve --json --key -E|--cert --cacert --netrc-file
      -F|--form|--form-string -d|-Body|--data|--data-raw|--data-binary|--data-urlencode|--data-ascii`,
    switches: '-G|--get --next|-:',
    inputs: '-T|--upload-file -K|--config',
    outputs: '-o|--output -D|--dump-header -c|--cookie-jar --trace --trace-ascii --stderr --etag-save --output-dir',
    writes: '-O|--remote-name --remote-name-all -T -K -Q|--quote',
    inspect: inspectRequest,
  },
  wget: {
    content: 'sent',
    inputs: '--post-file --body-file',
    values: '--method',
    exact: true,
    files: 'none',
    outputs: '-O|--output-document -o|--output-file -a|--append-output -P|--directory-prefix',
    writes: '--post-data --post-file --method --body-data --body-file --save-cookies',
    reads: '--spider',
    inspect: inspectWget,
  },
  'nc|netcat': { content: 'sent', exact: true, reads: '-z' },
  'http sftp ftp telnet socat mail sendmail rclone': { exact: true, content: 'sent' },
  'mongosh mongo dropdb': EXACT,
  openssl: {
    style: 'whole',
    inputs: '-in',
    sub: {
      'base64 asn1parse rsa ec pkey': { ...PRINTS, outputs: '-out' },
      'version x509 dgst sha256 sha1 md5 rand verify s_client ciphers list crl': {
        read: true,
        outputs: '-out -keyout',
        writes: '-CAcreateserial',
      },
      req: { outputs: '-out -keyout', reads: '-noout' },
    },
  },
  'ssh-keygen': { exact: true, reads: '-l -F -y' },
  'ssh-add': { exact: true, reads: '-l -L' },
  gpg: { exact: true, reads: '-k|--list-keys -K|--list-secret-keys --verify --fingerprint' },

  psql: {
    exact: true,
    values: '-c|--command -d -h -p -U -F',
    inputs: '-f|--file',
    outputs: '-o',
    reads: '-l|--list',
    inspect: inspectSql,
  },
  'mysql|mariadb': { exact: true, values: '-c|-e|--execute -h -u -P -D -p', inspect: inspectSql },
  'sqlite3|duckdb': { exact: true, style: 'whole', values: '-cmd -init -separator', inspect: inspectSql },
  'pg_dump mysqldump': { read: true, files: 'none', outputs: '-f|--file -r|--result-file' },
  'redis-cli': {
    values: '-h -p -a -n -u --pattern',
    reads: '--scan',
    sub: {
      [withUpperCase(`ping info get mget keys scan ttl type exists dbsize llen lrange hget hgetall hkeys smembers scard
        zrange zcard`)]: QUERY,
      '*': EXACT,
    },
  },
  dsh: {
    exact: true,
    values: '--profile',
    reads: '--dump --dump-config',
    sub: { web: { exact: true, reads: '--dump' }, '*': EXACT },
  },
}
