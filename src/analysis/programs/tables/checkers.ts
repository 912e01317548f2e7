import { CHECK, QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

const FORMATTER: Program = { ...CHECK, files: 'edit', reads: '--check --check-only --diff --dry-run' }

/** Type checkers, formatters, linters and test runners. */
export const CHECKERS: Table = {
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
}
