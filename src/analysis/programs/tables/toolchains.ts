import { readsWhen } from '../inspect/operands.ts'
import { CHANGE, CHECK, EXACT, NAMED, QUERY, READ, risking } from '../program.ts'
import type { Program, Table } from '../program.ts'

const TASKS: Program = { names: 'each', files: 'none', check: 'named' }
const FORMATTER: Program = { ...CHECK, files: 'edit', reads: '--check --check-only --diff --dry-run' }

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
    examples: { read: 'make -n install', change: 'make', deploy: 'make deploy' },
  },
  just: {
    check: 'named',
    names: 1,
    values: '-f|--justfile',
    explicit: '-f -c|--command',
    reads: '-l|--list --summary --show -n|--dry-run',
    examples: { read: 'just -l', change: 'just clean' },
  },
  'task rake invoke': {
    ...TASKS,
    reads: '-l|--list --list-all -T|--tasks',
    examples: { read: 'rake -T', data: 'rake db:drop' },
  },
  ninja: {
    check: 'named',
    names: 'each',
    values: '-j -t',
    chdir: '-C',
    reads: '-n',
    explicit: '-t',
    examples: { read: 'ninja -n', change: 'ninja' },
  },
  'mvn|mvnw': {
    ...TASKS,
    style: 'whole',
    values: '-pl|--projects -f|--file -P -T -s -rf -D',
    reads: '-v|-version',
    examples: { read: 'mvn -v' },
  },
  'gradle|gradlew sbt': {
    ...TASKS,
    values: '--tests -x|--exclude-task -D -P --console --configuration',
    chdir: '-p|--project-dir',
    reads: '-v',
    explicit: '-I|--init-script',
    examples: { change: './gradlew publishToMavenLocal', publish: './gradlew publish' },
  },
  cmake: {
    style: 'whole',
    check: 'named',
    tasks: '--build',
    explicitOperand: /^(install|clean)$/,
    explicit: '-E -P --install',
    examples: { change: 'cmake --build out' },
  },
  'bazel|bazelisk': {
    check: 'named',
    sub: { 'query cquery info version': QUERY, run: NAMED },
    examples: { read: 'bazel query //...', change: 'bazel test //...' },
  },
  'turbo nx lerna': {
    check: 'named',
    runsScripts: true,
    values: '-F|--filter --scope -p|--projects',
    sub: { run: TASKS, 'run-many affected': { values: '-t|--target|--targets', tasks: '-t' }, exec: EXACT },
    examples: { change: 'turbo run build', publish: 'lerna publish' },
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
      yank: risking('delete'),
      'owner uninstall': EXACT,
    },
    examples: { read: 'cargo tree -d', change: 'cargo fmt', publish: 'cargo publish', delete: 'cargo yank a@1' },
  },
  rustup: {
    sub: {
      'show which check': QUERY,
      'toolchain target component override': { sub: { list: QUERY } },
      default: { ...QUERY, maxOperands: 0 },
      run: { runs: 'runner', skip: 1 },
    },
    examples: { read: 'rustup show', change: 'rustup update' },
  },
  rustc: { reads: '-V|--version --print --explain', examples: { read: 'rustc -V' } },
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
    examples: { read: 'go list -m all', change: 'go env -w A=b' },
  },
  'gofmt goimports gofumpt shfmt': {
    ...CHECK,
    read: true,
    files: 'edit',
    writes: '-w|--write',
    examples: { read: 'gofmt -l .', change: 'gofmt -w .' },
  },
  dotnet: {
    check: 'named',
    style: 'whole',
    reads: '--info --list-sdks --list-runtimes',
    sub: {
      list: QUERY,
      'tool workload nuget': {
        explicit: '-g|--global',
        sub: { 'list search': QUERY, run: NAMED, push: risking('publish'), delete: risking('delete') },
      },
      sln: { inspect: readsWhen(/^(\S+ )?list$/) },
      new: { ...NAMED, inspect: readsWhen(/^list\b/) },
      format: { reads: '--verify-no-changes' },
      run: { values: '--project', tasks: '--project' },
      ef: { names: 2, hazard: { data: /database (drop|update 0)\b/ } },
      // It only builds into a folder.
      publish: { hazard: {} },
    },
    examples: {
      read: 'dotnet --info',
      change: 'dotnet publish',
      data: 'dotnet ef database drop',
      publish: 'dotnet nuget push a.nupkg',
      delete: 'dotnet nuget delete a 1',
    },
  },
  'swift flutter dart zig stack cabal': {
    check: 'named',
    sub: { 'pub package': NAMED, 'version doctor devices': QUERY },
    examples: { change: 'swift build', publish: 'dart pub publish' },
  },
  mix: {
    check: 'named',
    runsScripts: true,
    sub: { 'run eval ecto.drop ecto.reset': EXACT, 'deps deps.tree help': QUERY },
    examples: { change: 'mix test', data: 'mix ecto.reset' },
  },
  'gcc|cc g++|c++ clang clang++ javac kotlinc nvcc': {
    style: 'whole',
    outputs: '-o',
    files: 'read',
    reads: '-version -dumpversion -dumpmachine -fsyntax-only',
    version: '-v',
    examples: { read: 'gcc --version' },
  },
  'xcode-select': { exact: true, reads: '-p|--print-path', examples: { read: 'xcode-select -p' } },
  xcodebuild: {
    style: 'whole',
    reads: '-version -list -showsdks',
    examples: { read: 'xcodebuild -list', change: 'xcodebuild build' },
  },

  'tsc vue-tsc tsgo': {
    ...CHECK,
    style: 'whole',
    files: 'read',
    reads: '--noEmit --showConfig --listFilesOnly -v',
    writes: '-b|--build -i|--incremental --init --generateTrace',
    examples: { change: 'tsc' },
  },
  prettier: {
    ...CHECK,
    read: true,
    files: 'edit',
    writes: '-w|--write --cache --plugin',
    examples: { read: 'prettier --check .', change: 'prettier --write .' },
  },
  'black isort rustfmt stylua oxfmt': { ...FORMATTER, examples: { read: 'black --check .', change: 'black .' } },
  'clang-format autopep8 yapf': {
    ...CHECK,
    read: true,
    files: 'edit',
    writes: '-i|--in-place',
    examples: { read: 'clang-format a.c', change: 'clang-format -i a.c' },
  },
  ruff: {
    sub: {
      format: FORMATTER,
      check: { ...CHECK, reads: '--diff', explicit: '--unsafe-fixes' },
      'rule version config linter': QUERY,
    },
    examples: { read: 'ruff format --diff', change: 'ruff check --fix' },
  },
  'shellcheck hadolint yamllint actionlint pyflakes pycodestyle': {
    ...READ,
    ...CHECK,
    examples: { read: 'shellcheck a.sh' },
  },
  flake8: { ...CHECK, read: true, outputs: '--output-file', examples: { read: 'flake8 src' } },
  'eslint oxlint stylelint markdownlint markdownlint-cli2 rubocop standardrb swiftlint ktlint': {
    ...CHECK,
    files: 'read',
    outputs: '-o|--output-file',
    inspect: ({ flags, operands }) =>
      flags.some(({ name }) => /^(--fix|--autocorrect|-[aA]$)/.test(name)) ? { writes: operands } : undefined,
    examples: { change: 'eslint --fix .' },
  },
  [`pytest|py.test unittest jest vitest mocha ava rspec phpunit ctest mypy pyright pylint py_compile compileall
    pest phpstan psalm phpcs pint bats svelte-check staticcheck knip webpack rollup esbuild tsup tsdown sphinx-build`]:
    { ...CHECK, files: 'read', examples: { change: 'pytest -k delete' } },
  'c8 nyc': { runs: 'runner', values: '-r|--reporter -n|--include -x|--exclude', examples: { change: 'c8 node a.js' } },
  'protoc uvicorn gunicorn http.server': { files: 'read', examples: { change: 'uvicorn app:main' } },
  tox: { check: 'named', values: '-e', tasks: '-e', examples: { change: 'tox -e lint' } },
  nox: { check: 'named', values: '-s|--session', tasks: '-s', examples: { change: 'nox -s tests' } },
  'venv virtualenv pandoc': { ...CHANGE, examples: { change: 'virtualenv .venv' } },
  'ffmpeg convert magick': {
    style: 'whole',
    version: '-version',
    examples: { read: 'ffmpeg -version', change: 'ffmpeg -i a.mov a.mp4' },
  },
  'site platform sysconfig': { ...QUERY, writes: '--generate-posix-vars', examples: { read: 'python -m site' } },
  coverage: {
    sub: { run: { runs: 'script', module: '-m', values: '--source --omit --include' }, report: QUERY },
    examples: { read: 'coverage report', change: 'coverage run -m pytest' },
  },
  'twine pod nuget goreleaser semantic-release release-it np gh-pages': {
    exact: true,
    hazard: {
      publish: /^(upload|push|trunk push|release|patch|minor|major|-d|--ci|$)(?!.*--snapshot)/,
      delete: /^(trunk )?delete/,
    },
    examples: { change: 'twine check dist/a.whl', publish: 'twine upload dist/a.whl', delete: 'pod trunk delete a 1' },
  },
  'vite next nuxt astro ng playwright biome mkdocs jekyll': {
    check: 'named',
    sub: {},
    examples: { change: 'vite build' },
  },
  'cypress golangci-lint pre-commit': { sub: { run: CHECK }, examples: { change: 'cypress run' } },
}
