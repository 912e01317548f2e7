import { readsWhen } from '../inspect/operands.ts'
import { CHANGE, CHECK, EXACT, NAMED, QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

const TASKS: Program = { names: 'each', files: 'none', check: 'named' }
const FORMATTER: Program = { ...CHECK, files: 'edit', reads: '--check --check-only --diff --dry-run' }
/** A project's own command line, whose subcommands are as unlike as `migrate` and `flush`. */
const FRAMEWORK: Program = {
  check: 'named',
  sub: { 'shell dbshell console runner tinker flush db:drop db:reset db:wipe migrate:fresh': EXACT },
}

/** Compilers, build tools, test runners, linters and formatters. */
export const TOOLCHAINS: Table = {
  'make|gmake': {
    ...TASKS,
    values: '-f|--file|--makefile -I -l -o -W',
    counts: '-j|--jobs',
    code: '--eval',
    chdir: '-C|--directory',
    reads: '-n|--dry-run|--just-print -q|--question -v',
    explicit: '-f',
  },
  just: {
    check: 'named',
    names: 1,
    values: '-f|--justfile',
    explicit: '-f -c|--command',
    reads: '-l|--list --summary --show -n|--dry-run',
  },
  'task rake invoke': { ...TASKS, reads: '-l|--list --list-all -T|--tasks' },
  ninja: { check: 'named', names: 'each', values: '-j -t', chdir: '-C', reads: '-n', explicit: '-t' },
  'mvn|mvnw': { ...TASKS, style: 'whole', values: '-pl|--projects -f|--file -P -T -s -rf -D', reads: '-v|-version' },
  'gradle|gradlew sbt': {
    ...TASKS,
    values: '--tests -x|--exclude-task -D -P --console --configuration',
    chdir: '-p|--project-dir',
    reads: '-v',
    explicit: '-I|--init-script',
  },
  cmake: {
    style: 'whole',
    check: 'named',
    tasks: '--build',
    explicitOperand: /^(install|clean)$/,
    explicit: '-E -P --install',
  },
  'bazel|bazelisk': { check: 'named', sub: { 'query cquery info version': QUERY, run: NAMED } },
  'turbo nx lerna': {
    check: 'named',
    runsScripts: true,
    values: '-F|--filter --scope -p|--projects',
    sub: { run: TASKS, 'run-many affected': { values: '-t|--target|--targets', tasks: '-t' }, exec: EXACT },
  },

  cargo: {
    check: 'named',
    values: '-p|--package --manifest-path --features|-F --target --config -Z --color',
    chdir: '-C',
    reads: '--list',
    explicit: '--config --allow-dirty',
    sub: {
      'tree metadata search version help locate-project pkgid verify-project read-manifest info': QUERY,
      'build|b check|c test|t clippy bench doc': CHECK,
      'add update': CHANGE,
      'run|r': { values: '--bin --example', tasks: '--bin --example' },
      fmt: { inspect: ({ words }) => ({ changes: !words.some(word => word.value === '--check') }) },
      install: { ...NAMED, reads: '--list' },
      nextest: { ...NAMED, ...CHECK },
      'yank owner uninstall': EXACT,
    },
  },
  rustup: {
    sub: {
      'show which check': QUERY,
      'toolchain target component override': { sub: { list: QUERY } },
      default: { ...QUERY, maxOperands: 0 },
      run: { runs: 'runner', skip: 1 },
    },
  },
  rustc: { reads: '-V|--version --print --explain' },
  go: {
    check: 'named',
    style: 'whole',
    chdir: '-C',
    values: '-tags -run -ldflags -exec -toolexec',
    explicit: '-exec -toolexec',
    sub: {
      'version list doc help': QUERY,
      env: { ...QUERY, exact: true, writes: '-w -u' },
      'mod work': { sub: { 'graph why verify': QUERY, edit: { reads: '-json -print' }, tidy: { reads: '-diff' } } },
      'build test': { outputs: '-o -coverprofile' },
      'vet fmt get generate': CHANGE,
      'run tool install': NAMED,
      clean: { explicit: '-modcache -cache' },
    },
  },
  'gofmt goimports gofumpt shfmt': { ...CHECK, read: true, files: 'edit', writes: '-w|--write' },
  dotnet: {
    check: 'named',
    style: 'whole',
    reads: '--info --list-sdks --list-runtimes',
    sub: {
      list: QUERY,
      'tool workload nuget': { explicit: '-g|--global', sub: { 'list search': QUERY, run: NAMED } },
      sln: { inspect: readsWhen(/^(\S+ )?list$/) },
      new: { ...NAMED, inspect: readsWhen(/^list\b/) },
      format: { reads: '--verify-no-changes' },
      run: { values: '--project', tasks: '--project' },
      ef: { names: 2 },
    },
  },
  'swift flutter dart zig stack cabal': {
    check: 'named',
    sub: { 'pub package': NAMED, 'version doctor devices': QUERY },
  },
  mix: {
    check: 'named',
    runsScripts: true,
    sub: { 'run eval ecto.drop ecto.reset': EXACT, 'deps deps.tree help': QUERY },
  },
  'gcc|cc g++|c++ clang clang++ javac kotlinc nvcc': {
    style: 'whole',
    outputs: '-o',
    files: 'read',
    reads: '-version -dumpversion -dumpmachine -fsyntax-only',
    version: '-v',
  },
  'xcode-select': { exact: true, reads: '-p|--print-path' },
  xcodebuild: { style: 'whole', reads: '-version -list -showsdks' },

  'tsc vue-tsc tsgo': {
    ...CHECK,
    style: 'whole',
    files: 'read',
    reads: '--noEmit --showConfig --listFilesOnly -v',
    writes: '-b|--build -i|--incremental --init --generateTrace',
  },
  prettier: { ...CHECK, read: true, files: 'edit', writes: '-w|--write --cache --plugin' },
  'black isort rustfmt stylua oxfmt': FORMATTER,
  'clang-format autopep8 yapf': { ...CHECK, read: true, files: 'edit', writes: '-i|--in-place' },
  ruff: {
    sub: {
      format: FORMATTER,
      check: { ...CHECK, reads: '--diff', explicit: '--unsafe-fixes' },
      'rule version config linter': QUERY,
    },
  },
  'shellcheck hadolint yamllint actionlint pyflakes pycodestyle': { ...READ, ...CHECK },
  flake8: { ...CHECK, read: true, outputs: '--output-file' },
  'eslint oxlint stylelint markdownlint markdownlint-cli2 rubocop standardrb swiftlint ktlint': {
    ...CHECK,
    files: 'read',
    outputs: '-o|--output-file',
    inspect: ({ flags, operands }) =>
      flags.some(({ name }) => /^(--fix|--autocorrect|-[aA]$)/.test(name)) ? { writes: operands } : undefined,
  },
  [`pytest|py.test unittest jest vitest mocha ava rspec phpunit ctest mypy pyright pylint py_compile compileall
    pest phpstan psalm phpcs pint bats svelte-check staticcheck knip webpack rollup esbuild tsup tsdown sphinx-build`]:
    { ...CHECK, files: 'read' },
  'c8 nyc': { runs: 'runner', values: '-r|--reporter -n|--include -x|--exclude' },
  'protoc uvicorn gunicorn http.server': { files: 'read' },
  tox: { check: 'named', values: '-e', tasks: '-e' },
  nox: { check: 'named', values: '-s|--session', tasks: '-s' },
  'venv virtualenv pandoc': CHANGE,
  'ffmpeg convert magick': { style: 'whole', version: '-version' },
  'site platform sysconfig': { ...QUERY, writes: '--generate-posix-vars' },
  'manage.py|django-admin artisan rails flask': FRAMEWORK,
  'prisma drizzle-kit': { sub: { 'migrate db': { sub: { 'reset execute': EXACT } } } },
  coverage: { sub: { run: { runs: 'script', module: '-m', values: '--source --omit --include' }, report: QUERY } },
  alembic: { values: '-c -x', sub: { 'history heads current show branches': QUERY, downgrade: EXACT } },
  'vite next nuxt astro ng playwright biome mkdocs jekyll': { check: 'named', sub: {} },
  'cypress golangci-lint pre-commit': { sub: { run: CHECK } },
}
