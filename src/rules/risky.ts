import type { Analysis } from '../analysis/facts.ts'
import { isWritten } from '../analysis/locations.ts'
import type { FilePart, Part } from '../analysis/parts.ts'
import { below, folded, slashed } from '../analysis/paths.ts'
import { wordsOf } from '../analysis/programs/words.ts'
import type { Risk } from '../analysis/risk/risk.ts'
import { matchesWildcard } from '../analysis/wildcard.ts'
import { pathCatches } from './catch-file.ts'
import type { CommandPattern } from './command-pattern.ts'
import { Coverage } from './cover.ts'
import { namesWord } from './cover-command.ts'
import { foldersOf, rootOf } from './folders.ts'
import type { PathPattern } from './path-pattern.ts'
import { chainOf } from './reach.ts'
import { isToolName } from './rule.ts'
import type { Rule } from './rule.ts'
import type { RuleSet } from './sets.ts'

/** The rules that cover a risk, by spelling the risky part or by being the tool's bare name. */
export function coverRisk(risk: Risk, analysis: Analysis, sets: RuleSet[]): Rule[] | undefined {
  const part = analysis.parts[risk.part]
  if (!part) return undefined
  const stakes = filesAtStake(risk, part, analysis)
  // Today's work is not what was at stake when a card was answered.
  const accepts = (rule: Rule): boolean => !(risk.kind === 'work' && rule.grant?.callId)
  const coverage = new Coverage(analysis, sets, rule => accepts(rule) && spells(rule, risk, stakes, analysis))
  const covering = coverage.of(part) ?? coverage.of(principalOf(part, analysis))
  if (covering || risk.what !== READS_SECRET) return covering
  // A rule for reading a file covers that, whichever command does it.
  const byPath = stakes.map(({ file, real }) =>
    new Coverage(analysis, sets).location(file, { real }, rule => spellsPath(rule, real, risk, analysis)),
  )
  return byPath.length > 0 && byPath.every(rule => rule !== undefined) ? byPath : undefined
}

const READS_SECRET = 'readsSecret'

/** The part that a rule must cover for this one: `sudo rm a` for its `rm a`, or an MCP call for its file. */
export function principalOf(part: Part, { parts }: Analysis): Part {
  const stands = ({ role }: Part): boolean => role !== 'implied'
  if (stands(part)) return part
  const launcher = parts.find(
    each =>
      stands(each) &&
      each.kind === 'command' &&
      part.kind === 'command' &&
      (each.step === part.step || chainOf(each).includes(part)),
  )
  return launcher ?? parts.slice(0, parts.indexOf(part)).findLast(stands) ?? parts.find(stands) ?? part
}

interface Stake {
  file: FilePart
  real: string
}

function filesAtStake({ kind, items }: Risk, part: Part, { place }: Analysis): Stake[] {
  const files = part.kind === 'file' ? [part] : part.kind === 'command' ? chainOf(part).flatMap(link => link.files) : []
  return files.flatMap(file =>
    file.locations
      .filter(({ path, real }) =>
        kind === 'secrets'
          ? items.some(item => [path, real].some(each => each.endsWith(item.replace(/^~/, ''))))
          : isWritten(file) && (kind === 'work' || rootOf(real, place) === undefined || real.includes('/.')),
      )
      .map(({ real }) => ({ file, real })),
  )
}

function spells(rule: Rule, risk: Risk, stakes: Stake[], analysis: Analysis): boolean {
  const { pattern, args, grant } = rule
  if (!pattern && args) return holdsWords(args.map(([, glob]) => glob).join(' '), risk)
  // A card for a harmless call of a tool says nothing of its dangerous ones.
  if (!pattern) return isToolName(rule) && (!grant?.callId || holdsWords(analysis.toolName, risk))
  if (pattern.kind === 'command') return spellsCommand(pattern, risk, stakes)
  if (pattern.kind !== 'path') return pattern.kind === 'exact'
  // Claude Code's `Edit` and `Read` are the bare names of the file tools.
  if (isToolName(rule)) return analysis.shell === undefined
  return !risk.words?.length && stakes.some(({ real }) => spellsPath({ ...rule, pattern }, real, risk, analysis))
}

export function holdsWords(text: string, { words = [] }: Risk): boolean {
  const held = wordsOf(text)
  return words.length > 0 && words.flatMap(wordsOf).every(word => held.includes(word))
}

function spellsCommand(pattern: CommandPattern, risk: Risk, stakes: Stake[]): boolean {
  if (!pattern.open && !pattern.words.some(word => word.includes('*'))) return true
  if (pattern.sql && holdsWords(pattern.words.join(' '), risk)) return true
  const words = risk.words?.length ? risk.words : stakes.map(({ file }) => file.word.value)
  return words.length > 0 && words.every(word => namesWord(pattern, word))
}

/** Whether a pattern names a file, or a folder that is plainly of its kind, and doesn't merely take it in. */
function spellsPath(rule: Rule<PathPattern>, real: string, { kind }: Risk, analysis: Analysis): boolean {
  const { place } = analysis
  const { name, base, glob, isExact } = rule.pattern
  if (!pathCatches(rule, { path: real, real }, analysis)) return false
  const isNamed =
    /^[^*]{2}/.test(name) && matchesWildcard(folded(name, place), folded(real.slice(real.lastIndexOf('/') + 1), place))
  if (isExact || isNamed) return true
  return foldersOf(rule, analysis).some(folder => {
    if (folder === real)
      return analysis.files.every(file => file.locations.every(each => each.real !== real || each.is !== 'folder'))
    if (kind === 'work' || base === undefined || glob.startsWith('**')) return false
    const root = rootOf(folder, place)
    // `.git/hooks` or `~/notes`, but not the project or the home folder as a whole.
    return root
      ? below(root, folder, place)!.startsWith('.')
      : below(folder, slashed(place.home, place), place) === undefined
  })
}
