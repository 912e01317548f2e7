import { anyName, nameSet } from '../names.ts'
import { identify } from './catalog.ts'
import { explicitWords, inspect } from './effect.ts'
import { nameOf } from './heads.ts'
import { Invocation } from './invocation.ts'
import { wordsOf } from './words.ts'

/** A word of `test:unit`, `typeCheck` or `:app:assembleDebug`. */
const CHECKING_WORD = anyName(`
  tests? specs? unit e2e coverage cov lint(er|ing)? checks? typecheck types (check)?style verify validate analy[sz]e vet py\\d*
  credo dialyzer detekt ktlint spotless format fmt build compile assemble`)
/** One of these anywhere in a name outweighs the others, as in `build-and-deploy` or `test:db:reset`. */
const OTHER_WORDS = nameSet(`
  deploy publish release push upload ship submit clean clear purge prune reset drop wipe nuke delete remove rm destroy
  migrate seed install uninstall create init new add setup teardown start serve docker image disk live
  prepare generate gen bump sync update`)
/** Without a task's name, these build or test. */
const BY_DEFAULT = nameSet('make ninja tox nox')

/** Whether it runs the project's tests, linters, type checks, formatters or builds, going by their usual names. */
export const isCheck = (invocation: Invocation): boolean =>
  hasNameOfCheck(invocation) && !invocation.program.exact && explicitWords(invocation, inspect(invocation)).length === 0

function hasNameOfCheck(invocation: Invocation): boolean {
  const { identity, program, launched, module } = invocation
  if (program.check === true || identity.syntax.program.check === true) return true
  if (launched.length > 0 && !invocation.flags.some(flag => flag.option?.tasks)) {
    const isFile = program.runs === 'script' && module !== '-m'
    return program.runs !== 'remote' && isCheck(new Invocation(launched, 'bash', isFile))
  }
  if (identity.syntax.program.check !== 'named') return false
  const { heads, used } = nameOf(invocation)
  if (used.some(word => word.kind !== 'literal')) return false
  return heads.every(([, ...names]) => (names.length === 0 ? BY_DEFAULT.has(identity.family) : isNamedAsCheck(names)))
}

/** `names` follow the program's own, as `run` and `test:unit` follow `npm`. */
function isNamedAsCheck(names: string[]): boolean {
  const last = names.at(-1)!
  if (/[/@]/.test(last) || names.flatMap(wordsOf).some(word => OTHER_WORDS.has(word))) return false
  return wordsOf(last).some(word => CHECKING_WORD.test(word) || identify(word, 'bash').syntax.program.check === true)
}
