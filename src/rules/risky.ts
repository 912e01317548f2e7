import type { Analysis } from '../analysis/facts.ts'
import { isWritten } from '../analysis/locations.ts'
import type { FilePart, Location, Part } from '../analysis/parts.ts'
import { below, folded, slashed } from '../analysis/paths.ts'
import { wordsOf } from '../analysis/programs/words.ts'
import type { Risk } from '../analysis/risk/risk.ts'
import { isSecretFile } from '../analysis/risk/secret-files.ts'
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
import { verbOf, verbsOf } from './sql.ts'

/** One of the files that a risk is about. */
interface Stake {
  file: FilePart
  location: Location
}

/** A search that would show lines of a denied file. It stands for that rule, so nothing allows it. */
export const passesRule = ({ what }: Risk): boolean => what === 'searchesDenied'

/** The rules that cover a risk, by spelling the risky part or by being the tool's bare name. */
export function coverRisk(risk: Risk, analysis: Analysis, sets: RuleSet[]): Rule[] | undefined {
  if (passesRule(risk)) return undefined
  const stakes = stakesOf(risk, analysis)
  // Today's work is not what was at stake when a card was answered.
  const accepts = (rule: Rule): boolean =>
    !(risk.kind === 'work' && rule.grant?.callId) && spells(rule, risk, stakes, analysis)
  const covering = new Coverage(analysis, sets, accepts).of(subjectOf(risk, analysis))
  if (covering || !/^(reads|searches)Secret$/.test(risk.what)) return covering
  // A rule for reading a file covers that, whichever command or tool does it.
  const coverage = new Coverage(analysis, sets)
  const byPath = stakes.map(({ file, location }) =>
    coverage.location(file, location, rule => spellsPath(rule, location, risk, analysis)),
  )
  return byPath.length > 0 && byPath.every(rule => rule !== undefined) ? byPath : undefined
}

/** Only a rule for the whole call covers this. */
const WHOLE_CALL: Part = { kind: 'unknown', role: 'change', text: '' }

/** The part that a rule must cover for a risk: `sudo rm a` for its `rm a`, or an MCP call for its file. */
export function subjectOf(risk: Risk, { parts }: Analysis): Part {
  const part = parts[risk.part]
  // In `curl -d "$(cat .env)"`, the command that names the file is not the one that sends it.
  if (!part || (risk.what === 'sendsSecret' && parts.length > 1)) return WHOLE_CALL
  const stands = ({ role }: Part): boolean => role !== 'implied'
  const launches = (each: Part): boolean =>
    each.kind === 'command' && part.kind === 'command' && (each.step === part.step || chainOf(each).includes(part))
  if (stands(part)) return part
  return parts.find(each => stands(each) && launches(each)) ?? parts.slice(0, risk.part).findLast(stands) ?? WHOLE_CALL
}

function stakesOf({ kind, part: index }: Risk, { parts, place }: Analysis): Stake[] {
  const part = parts[index]
  const files =
    part?.kind === 'file' ? [part] : part?.kind === 'command' ? chainOf(part).flatMap(link => link.files) : []
  const isAtStake = (file: FilePart, { path, real }: Location): boolean =>
    kind === 'secrets'
      ? [path, real].some(isSecretFile)
      : isWritten(file) && (kind === 'work' || rootOf(real, place) === undefined || real.includes('/.'))
  return files.flatMap(file =>
    file.locations.filter(each => isAtStake(file, each)).map(location => ({ file, location })),
  )
}

function spells(rule: Rule, risk: Risk, stakes: Stake[], analysis: Analysis): boolean {
  const { pattern, args, grant } = rule
  // A card for a harmless call of a tool says nothing of its dangerous ones.
  if (!pattern && args) return !grant?.callId && holdsWords(args.map(([, glob]) => glob).join(' '), risk)
  if (!pattern) return isToolName(rule) && (!grant?.callId || holdsWords(analysis.toolName, risk))
  if (pattern.kind === 'command') return spellsCommand(pattern, risk, stakes)
  if (pattern.kind !== 'path') return pattern.kind === 'exact'
  // Claude Code's `Edit` and `Read` are the bare names of the file tools.
  if (isToolName(rule)) return analysis.shell === undefined
  const isSpelled = ({ location }: Stake): boolean => spellsPath({ ...rule, pattern }, location, risk, analysis)
  return !risk.words?.length && stakes.some(isSpelled)
}

export function holdsWords(text: string, { words = [] }: Risk): boolean {
  const held = wordsOf(text)
  // Of an SQL statement, the verb is the risky part.
  const wanted = words.flatMap(word => (verbOf('sql', word) ? verbsOf(word) : wordsOf(word)))
  return wanted.length > 0 && wanted.every(word => held.includes(word))
}

function spellsCommand(pattern: CommandPattern, risk: Risk, stakes: Stake[]): boolean {
  if (!pattern.open && !pattern.words.some(word => word.includes('*'))) return true
  if (pattern.sql && holdsWords(pattern.words.join(' '), risk)) return true
  const words = risk.words?.length ? risk.words : stakes.map(({ file }) => file.word.value)
  return words.length > 0 && words.every(word => namesWord(pattern, word))
}

/** Whether a pattern names a file, or a folder that is plainly of its kind, and doesn't merely take it in. */
function spellsPath(rule: Rule<PathPattern>, { real, is }: Location, { kind }: Risk, analysis: Analysis): boolean {
  const { place } = analysis
  const { name, base, glob, isExact } = rule.pattern
  if (!pathCatches(rule, { path: real, real }, analysis)) return false
  const ownName = folded(real.slice(real.lastIndexOf('/') + 1), place)
  if (isExact || (/^[^*]{2}/.test(name) && matchesWildcard(folded(name, place), ownName))) return true
  return foldersOf(rule, analysis).some(folder => {
    if (folder === real && is !== 'folder') return true
    // `*.pem` and `~/.ssh/**` name nothing but secrets, whereas `*.json` does.
    if (kind === 'secrets') return [folder, `${folder}/${name.replaceAll('*', 'x')}`].some(isSecretFile)
    if (kind === 'work' || base === undefined || glob.startsWith('**')) return false
    const root = rootOf(folder, place)
    // `.git/hooks` or `~/notes`, but not the project or the home folder as a whole.
    return root
      ? below(root, folder, place)!.startsWith('.')
      : below(folder, slashed(place.home, place), place) === undefined
  })
}
