import { inShell, readsWhen } from '../inspect/operands.ts'
import { CHANGE, EXACT, LISTS, NAMED, QUERY, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const CONFIG: Program = {
  sub: { get: { ...QUERY, hazard: { reveal: /_auth|token|password/i } }, 'list|ls show debug': QUERY, '*': EXACT },
}
const CACHE: Program = { sub: { 'ls|list dir info path status size': QUERY, '*': EXACT } }
const RUNNER: Program = { runs: 'runner' }
/** Its own operands, such as the tools to load, end at `--`. */
const AFTER_DASHES: Program = { ...RUNNER, files: 'none', names: 0, skip: Infinity, module: '--' }
/** With `-c`, it hands a command line to a shell. */
const CALLS: Program = { code: '-c|--call|--command', inspect: args => inShell(args.valuesOf('-c')[0]) }
const NPX: Program = { ...RUNNER, ...CALLS, values: '-p|--package -w|--workspace', explicit: '-p' }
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
  pkg: { sub: { get: QUERY } },
  'dist-tag owner token team access': {
    sub: {
      'get ls|list': QUERY,
      'rm|remove revoke destroy': risking('delete'),
      'add set public': risking('publish'),
      create: risking('reveal'),
    },
  },
  'unpublish deprecate': risking('delete'),
}
const NODE_OPTIONS: Program = {
  hazard: { data: /--accept-data-loss|--force-reset/, publish: /^(run )?release$/ },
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

/** Package and version managers. */
export const PACKAGES: Table = {
  npm: {
    ...NODE_OPTIONS,
    values: `${NODE_OPTIONS.values} -w|--workspace`,
    chdir: '--prefix|-C',
    sub: NODE_PACKAGES,
    examples: {
      read: 'npm ls --depth=0',
      change: ['npm version minor', 'npm publish --dry-run'],
      publish: 'npm publish',
      delete: 'npm unpublish a@1',
      data: 'npm run db:reset',
      reveal: 'npm config get _authToken',
    },
  },
  pnpm: {
    launcher: 'exec',
    ...NODE_OPTIONS,
    runsScripts: true,
    values: `${NODE_OPTIONS.values} -F|--filter`,
    chdir: '-C|--dir',
    sub: NODE_PACKAGES,
    examples: { read: 'pnpm why zod', change: 'pnpm deploy --help', data: 'pnpm prisma migrate reset' },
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
      workspaces: { sub: { 'list info': QUERY, '*': { exact: true, hazard: { publish: /\bnpm publish/ } } } },
      npm: { sub: { 'info whoami audit': QUERY } },
    },
    examples: { read: 'yarn --version', change: 'yarn', publish: 'yarn npm publish' },
  },
  bun: {
    launcher: 'exec',
    ...NODE_OPTIONS,
    runsScripts: true,
    values: '--filter',
    chdir: '--cwd',
    code: '-e|--eval -p|--print',
    sub: { ...NODE_PACKAGES, pm: { sub: { 'ls bin hash whoami': QUERY } } },
    examples: { read: 'bun pm ls', change: 'bun run lint' },
  },
  'npx|pnpx|bunx': { ...NPX, examples: { change: 'npx tsc' } },
  deno: {
    check: 'named',
    sub: {
      'run task': NAMED,
      'eval repl': { ...EXACT, queries: true },
      'info doc': QUERY,
      fmt: { reads: '--check' },
      install: { explicit: '-g|--global' },
    },
    examples: { read: 'deno fmt --check', change: 'deno task dev' },
  },
  'fnm volta pyenv rbenv asdf sdk': {
    values: '--using --node',
    sub: { ...VERSIONS, 'exec run': RUNNER },
    examples: { change: 'pyenv local --unset' },
  },
  nvm: {
    sub: { ...VERSIONS, exec: { ...RUNNER, skip: 1 }, run: EXACT },
    examples: { read: 'nvm ls', change: 'nvm exec 22 npm test' },
  },
  'mise|rtx': {
    check: 'named',
    chdir: '-C|--cd',
    sub: { ...VERSIONS, 'exec|x': { ...AFTER_DASHES, ...CALLS }, 'run|r': NAMED, tasks: LISTS },
    examples: { read: 'mise ls', forcePush: 'mise exec node@22 -- git push -f' },
  },
  nix: {
    sub: { 'develop shell': { ...AFTER_DASHES, module: '-c|--command' }, 'search eval': QUERY, run: NAMED },
    examples: { change: 'nix develop -c make' },
  },
  'devbox direnv': {
    sub: { run: RUNNER, exec: { ...RUNNER, skip: 1 }, 'status version': QUERY },
    examples: { change: 'direnv exec . make' },
  },

  'pip|pip3': { values: '--python', sub: PIP, examples: { read: '.venv/bin/pip list', change: 'pip download x' } },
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
    examples: { read: 'uv pip list', change: 'uv run pytest' },
  },
  pipdeptree: { ...QUERY, examples: { read: 'pipdeptree' } },
  uvx: { ...RUNNER, values: UV_VALUES, explicit: '--with --from', examples: { change: 'uvx ruff check' } },
  'poetry pipenv pdm hatch rye pipx pixi': {
    check: 'named',
    chdir: '-C|--directory',
    sub: {
      run: RUNNER,
      'show list check search graph about info': QUERY,
      version: LISTS,
      ensurepath: risking('machine'),
      config: { ...LISTS, exact: true, maxOperands: 1, writes: '--unset' },
      env: { sub: { 'info list show': QUERY, remove: EXACT } },
      cache: CACHE,
    },
    examples: { read: 'poetry show --tree', machine: 'pipx ensurepath' },
  },
  'conda|mamba|micromamba': {
    values: '-n|--name -p|--prefix -c|--channel',
    sub: {
      'list info search activate deactivate': QUERY,
      run: RUNNER,
      env: { sub: { list: QUERY, export: { ...QUERY, outputs: '-f|--file' }, remove: EXACT } },
      config: { exact: true, reads: '--show --show-sources --get' },
      'remove clean': EXACT,
      init: risking('machine'),
    },
    examples: { read: 'conda env list', machine: 'conda init zsh' },
  },
  gem: {
    sub: {
      'list search info env|environment which contents outdated dependency specification': QUERY,
      push: risking('publish'),
      yank: risking('delete'),
      uninstall: EXACT,
    },
    examples: { read: 'gem list', publish: 'gem push a.gem', delete: 'gem yank a -v 1' },
  },
  'bundle|bundler': {
    bare: 'install',
    sub: {
      exec: RUNNER,
      'list show info outdated check platform version': QUERY,
      config: { exact: true, writes: '--delete', inspect: readsWhen(/^(list|get \S+|[\w.]*)$/) },
    },
    examples: { change: 'bundle config --delete path' },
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
    examples: { read: 'composer show', change: 'composer install' },
  },
}
