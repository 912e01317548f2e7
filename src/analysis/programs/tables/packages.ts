import { readsWhen } from '../inspect/operands.ts'
import { CHANGE, EXACT, LISTS, NAMED, QUERY } from '../program.ts'
import type { Program, Table } from '../program.ts'

const CONFIG: Program = { sub: { 'get list|ls show debug': QUERY, '*': EXACT } }
const CACHE: Program = { sub: { 'ls|list dir info path status size': QUERY, '*': EXACT } }
const RUNNER: Program = { runs: 'runner' }
/** Its own operands, such as the tools to load, end at `--`. */
const AFTER_DASHES: Program = { ...RUNNER, files: 'none', names: 0, skip: Infinity, module: '--' }
const NPX: Program = { ...RUNNER, values: '-p|--package -w|--workspace', code: '-c|--call', explicit: '-p' }
/** Without a script's name, it lists the scripts. */
const RUN_SCRIPT: Program = { ...LISTS, ...NAMED, files: undefined }

const NODE_PACKAGES: Table = {
  [`ls|list|ll|la view|info|show|v outdated why|explain root prefix bin whoami search ping help fund query licenses
    help-search`]: QUERY,
  'install|i add ci update|up|upgrade uninstall|remove|rm|un prune dedupe': { reads: '--dry-run' },
  'test|t': CHANGE,
  'run|run-script': RUN_SCRIPT,
  'exec|x dlx': NPX,
  'create init': NAMED,
  audit: { files: 'none', writes: '--fix', inspect: readsWhen(/^(signatures)?$/) },
  version: { ...LISTS, writes: '--major --minor --patch --new-version' },
  get: QUERY,
  'config|c': CONFIG,
  'cache store': CACHE,
  'pkg dist-tag owner token team access': { sub: { 'get ls|list': QUERY } },
  'unpublish deprecate': EXACT,
}
const NODE_OPTIONS: Program = {
  check: 'named',
  explicit: '-g|--global -f|--force --location',
  values: '--registry --loglevel --tag',
}

const PIP: Table = {
  'list freeze show check index inspect debug help search tree hash': QUERY,
  install: {
    values: '-i|--index-url --extra-index-url -e|--editable',
    inputs: '-r|--requirement -c',
    outputs: '-t|--target --report',
    explicit: '--user --system --force-reinstall -i --extra-index-url',
  },
  config: CONFIG,
  cache: CACHE,
}
const UV_VALUES = '--with -p|--python --group --extra --package --from'
const VERSIONS: Table = {
  'ls|list ls-remote current which where version versions root prefix': QUERY,
  'global local': { ...LISTS, writes: '--unset' },
  uninstall: EXACT,
}
const SYSTEM_PACKAGES: Table = {
  'list ls show info search policy depends rdepends provides repolist deps uses leaves outdated desc check-update':
    QUERY,
  'remove purge uninstall erase del autoremove': EXACT,
}

/** Package and version managers. */
export const PACKAGES: Table = {
  npm: { ...NODE_OPTIONS, values: `${NODE_OPTIONS.values} -w|--workspace`, chdir: '--prefix|-C', sub: NODE_PACKAGES },
  pnpm: {
    launcher: 'exec',
    ...NODE_OPTIONS,
    runsScripts: true,
    values: `${NODE_OPTIONS.values} -F|--filter`,
    chdir: '-C|--dir',
    sub: NODE_PACKAGES,
  },
  yarn: {
    launcher: 'exec',
    ...NODE_OPTIONS,
    runsScripts: true,
    chdir: '--cwd',
    bare: 'install',
    sub: {
      ...NODE_PACKAGES,
      version: CHANGE,
      global: { sub: { 'list dir bin': QUERY, '*': EXACT } },
      workspace: { sub: { '*': { runsScripts: true, launcher: 'exec', sub: NODE_PACKAGES } } },
      workspaces: { sub: { 'list info': QUERY, '*': EXACT } },
      npm: { sub: { 'info whoami audit': QUERY } },
    },
  },
  bun: {
    launcher: 'exec',
    ...NODE_OPTIONS,
    runsScripts: true,
    values: '--filter',
    chdir: '--cwd',
    code: '-e|--eval -p|--print',
    sub: { ...NODE_PACKAGES, pm: { sub: { 'ls bin hash whoami': QUERY } } },
  },
  'npx|pnpx|bunx': NPX,
  deno: {
    check: 'named',
    sub: {
      'run task': NAMED,
      'eval repl': EXACT,
      'info doc': QUERY,
      fmt: { reads: '--check' },
      install: { explicit: '-g|--global' },
    },
  },
  'fnm volta pyenv rbenv asdf sdk': { values: '--using --node', sub: { ...VERSIONS, 'exec run': RUNNER } },
  nvm: { sub: { ...VERSIONS, exec: { ...RUNNER, skip: 1 }, run: EXACT } },
  'mise|rtx': {
    check: 'named',
    chdir: '-C|--cd',
    sub: { ...VERSIONS, 'exec|x': { ...AFTER_DASHES, code: '-c|--command' }, 'run|r': NAMED, tasks: LISTS },
  },
  nix: { sub: { 'develop shell': { ...AFTER_DASHES, module: '-c|--command' }, 'search eval': QUERY, run: NAMED } },
  'devbox direnv': { sub: { run: RUNNER, exec: { ...RUNNER, skip: 1 }, 'status version': QUERY } },

  'pip|pip3': { values: '--python', sub: PIP },
  uv: {
    check: 'named',
    chdir: '--directory --project',
    sub: {
      run: { ...RUNNER, values: UV_VALUES, inputs: '--env-file', explicit: '--with' },
      pip: { sub: PIP },
      'python tool': { sub: { 'list find dir': QUERY, run: { ...RUNNER, values: UV_VALUES } } },
      'tree help': QUERY,
      version: { ...LISTS, writes: '--bump' },
      lock: { reads: '--check --dry-run' },
      cache: CACHE,
    },
  },
  pipdeptree: QUERY,
  uvx: { ...RUNNER, values: UV_VALUES, explicit: '--with --from' },
  'poetry pipenv pdm hatch rye pipx pixi': {
    check: 'named',
    chdir: '-C|--directory',
    sub: {
      run: RUNNER,
      'show list check search graph about info': QUERY,
      version: LISTS,
      config: { ...LISTS, exact: true, maxOperands: 1, writes: '--unset' },
      env: { sub: { 'info list show': QUERY, remove: EXACT } },
      cache: CACHE,
    },
  },
  'conda|mamba|micromamba': {
    values: '-n|--name -p|--prefix -c|--channel',
    sub: {
      'list info search activate deactivate': QUERY,
      run: RUNNER,
      env: { sub: { list: QUERY, export: { ...QUERY, outputs: '-f|--file' }, remove: EXACT } },
      config: { exact: true, reads: '--show --show-sources --get' },
      'remove clean': EXACT,
    },
  },
  gem: {
    sub: {
      'list search info env|environment which contents outdated dependency specification': QUERY,
      uninstall: EXACT,
    },
  },
  'bundle|bundler': {
    bare: 'install',
    sub: {
      exec: RUNNER,
      'list show info outdated check platform version': QUERY,
      config: { exact: true, writes: '--delete', inspect: readsWhen(/^(list|get \S+|[\w.]*)$/) },
    },
  },
  composer: {
    check: 'named',
    chdir: '-d|--working-dir',
    runsScripts: true,
    sub: {
      'show|info outdated why|depends why-not validate licenses search audit diagnose': QUERY,
      'run|run-script exec': NAMED,
      global: EXACT,
    },
  },

  'apt|apt-get': {
    values: '-o -t',
    sub: { ...SYSTEM_PACKAGES, 'install upgrade': { reads: '-s|--simulate|--dry-run' } },
  },
  'dnf|yum apk zypper snap flatpak choco winget scoop port': { sub: SYSTEM_PACKAGES },
  'apt-mark': { sub: { 'show*': QUERY } },
  brew: {
    reads: '--prefix --cellar --repository --cache',
    sub: {
      ...SYSTEM_PACKAGES,
      'config doctor --prefix': QUERY,
      tap: LISTS,
      services: { bare: 'list', sub: { 'list info': QUERY, '*': NAMED } },
    },
  },
  dpkg: {
    exact: true,
    reads: `-l|--list -L|--listfiles -s|--status -S|--search -p -c|--contents -I|--info --get-selections
      --print-architecture --compare-versions`,
  },
  rpm: { exact: true, reads: '-q|--query' },
  pacman: { exact: true, reads: '-Q|--query -Ss -Si' },
}
