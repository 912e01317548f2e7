import { anyName } from '../names.ts'

/** Folders that tools fill, and can fill again. */
const GENERATED = anyName(String.raw`
  node_modules bower_components jspm_packages \.pnpm-store __pycache__ \.?venv[\w.-]* site-packages .*\.egg-info \.eggs
  \.(pytest|mypy|ruff|parcel|sass|rollup|rpt2)[_-]cache \.(tox|nox|hypothesis|ipynb_checkpoints|nyc_output|cache)
  \.(next|nuxt|output|svelte-kit|astro|angular|turbo|nx|vite|vitest|swc|expo|docusaurus|serverless|dart_tool|gradle)
  \.(terraform|stack-work|zig-cache|build|tmp|temp) dist(-\w+)? _?build out target _site coverage htmlcov tmp temp
  storybook-static playwright-report test-results cmake-build-[\w-]+ CMakeFiles DerivedData Pods zig-out cdk\.out`)
/** Names that mean that only where git is told to ignore them. */
const GENERATED_IF_IGNORED = anyName(String.raw`
  bin obj lib es esm cjs vendor deps env gen \.?generated logs? caches? debug release public site pkg build[_-].*`)
const TEMPORARY_FILE = anyName(String.raw`
  .*\.(tmp|temp|log|pid|sock|swp|swo|orig|rej|py[co]|o|class|tsbuildinfo|(js|css|ts)\.map) .*~ .*\.log\.\d+ (nohup|a)\.out
  \.DS_Store Thumbs\.db \.(eslint|stylelint)cache \.coverage(\..+)? coverage\.(xml|out) lcov\.info CMakeCache\.txt
  .*\.lockb? package-lock\.json pnpm-lock\.yaml`)
const COMPILED_FILE = /\.(so|a|dll|dylib|exe|obj|pdb|wasm|jar|whl|tgz|node|map|cache)$/i

/** The outermost folder of build output, caches, dependencies or temporary files on a relative path. */
export function generatedFolder(path: string, isIgnored = false): string | undefined {
  const names = path.split('/')
  const at = names.findIndex(name => GENERATED.test(name) || (isIgnored && GENERATED_IF_IGNORED.test(name)))
  return at < 0 ? undefined : names.slice(0, at + 1).join('/')
}

export function isTemporaryFile(path: string, isIgnored = false): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1)
  return TEMPORARY_FILE.test(name) || (isIgnored && COMPILED_FILE.test(name))
}

/** Whether a relative path, or a pattern for some, is plainly build output or temporary. */
export const isDisposable = (path: string): boolean =>
  !path.split('/').includes('..') && (isTemporaryFile(path) || generatedFolder(path) !== undefined)
