import { EXACT, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const REVEALS = risking('reveal')
const REPLACES = risking('replaceSecret')
/** It loads secrets into the command that follows, and shows none. */
const LOADS: Program = {
  runs: 'runner',
  files: 'none',
  hazard: {},
  values: '-p|--project -c|--config --env --env-file',
}

const VAULT: Table = {
  'list status version': QUERY,
  'read get': { ...QUERY, hazard: { reveal: /(read|get) (?!(-\S+ )*sys\/)/ } },
  'write put patch rollback delete destroy': REPLACES,
}

/** Secret stores, and the programs that handle keys. */
export const SECRET_STORES: Table = {
  'vault|bao': {
    service: true,
    style: 'whole',
    values: '-namespace|--namespace -address|--address',
    hazard: {
      delete: /\b(secrets|auth|audit) disable/,
      reveal: /^(token create|print token)/,
      overwrite: /^operator rekey/,
    },
    sub: { ...VAULT, kv: { sub: { ...VAULT, metadata: { sub: { get: QUERY } } } } },
    examples: {
      read: 'vault kv list a',
      reveal: 'vault kv get a/b',
      replaceSecret: 'vault kv put a/b c=d',
      delete: 'vault secrets disable a',
      overwrite: 'vault operator rekey',
    },
  },
  op: {
    service: true,
    hazard: {
      reveal: /--reveal|--otp|^document get|^item get .*(--fields?[= ]\S*(password|credential)|--format[= ]json)/,
      replaceSecret: /^(item|document) edit/,
    },
    sub: { read: { ...REVEALS, outputs: '-o|--out-file' }, run: LOADS, whoami: QUERY },
    examples: { change: 'op run -- npm test', reveal: 'op read op://a/b/c', replaceSecret: 'op item edit a' },
  },
  'doppler infisical': {
    service: true,
    hazard: { reveal: /^(secrets|export)(?!.*--only-names)( -.*| download.*--no-file.*)?$/ },
    sub: { run: LOADS },
    examples: { change: 'doppler run -- npm test', reveal: 'doppler secrets' },
  },
  'dotenvx bws': {
    service: true,
    hazard: { reveal: /^(get|keypair|secret list)\b/ },
    sub: { run: { ...LOADS, values: '-f -e' } },
    examples: { change: 'dotenvx run -- npm test', reveal: 'dotenvx get' },
  },
  'aws-vault chamber': {
    sub: {
      exec: { ...LOADS, skip: 1 },
      'read export env': REVEALS,
      list: QUERY,
      'write delete remove rotate': REPLACES,
    },
    examples: {
      change: 'aws-vault exec dev -- aws s3 ls',
      reveal: 'chamber read a b',
      replaceSecret: 'chamber write a b c',
    },
  },
  'pass|gopass': {
    sub: {
      'ls|list find search': QUERY,
      'insert edit generate rm mv': REPLACES,
      'init git cp clone sync': EXACT,
      '*': REVEALS,
    },
    examples: { read: 'pass ls', reveal: 'pass show a', replaceSecret: 'pass rm a' },
  },
  'bw lpass secret-tool keyring': {
    sub: {
      'get show lookup search export': REVEALS,
      list: { ...QUERY, hazard: { reveal: /items/ } },
      'edit set store delete del rm clear': REPLACES,
    },
    examples: { reveal: 'bw get password a', replaceSecret: 'keyring del a b' },
  },
  security: {
    exact: true,
    hazard: {
      reveal: /^find-\w+-password (.* )?-[a-z]?[wg][a-z]?\b|^dump-keychain|^export/,
      replaceSecret: /^delete-/,
    },
    examples: { reveal: 'security find-generic-password -s a -w', replaceSecret: 'security delete-keychain a' },
  },
  'sops age ansible-vault': {
    exact: true,
    hazard: { reveal: /^(?!.*(--in-place|-o|--output)\b)(.* )?(-d|--decrypt|view)\b|^decrypt/ },
    examples: { change: 'sops -e -i a.yml', reveal: 'sops -d a.yml' },
  },
  gpg: {
    exact: true,
    reads: '-k|--list-keys -K|--list-secret-keys --verify --fingerprint',
    hazard: {
      reveal: /--export-secret-\w+|^(?!.*(-o|--output) )(.* )?(-d|--decrypt)\b/,
      replaceSecret: '--delete-secret-keys --delete-secret-key --delete-secret-and-public-key',
    },
    examples: { read: 'gpg -k', reveal: 'gpg --export-secret-keys', replaceSecret: 'gpg --delete-secret-keys a' },
  },
  'ssh-keygen': {
    exact: true,
    reads: '-l -F -y',
    values: '-f -t -N -C -b',
    work: 'replace',
    inspect: args => ({ writes: args.has('-t', '-N') ? args.valuesOf('-f') : [] }),
    examples: { read: 'ssh-keygen -l -f a.pub', change: 'ssh-keygen -f a' },
  },
  'ssh-add': { exact: true, reads: '-l -L', examples: { read: 'ssh-add -l', change: 'ssh-add a' } },
}
