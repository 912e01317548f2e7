import ms from 'ms'
import { analyze } from '../../analysis/analyze.ts'
import { hasSecret, maskSecrets } from '../../analysis/secrets.ts'
import type { Call } from '../../analysis/types.ts'
import { rulingOn } from '../../ledger/decide.ts'
import type { HeldGrant, Scope } from '../../ledger/entry.ts'
import { grantEntry } from '../../ledger/records.ts'
import { printable } from '../../printable.ts'
import { matches } from '../../rules/judge.ts'
import { parseRule } from '../../rules/parse.ts'
import type { Rule } from '../../rules/rule.ts'
import { compileGrants } from '../../rules/sets.ts'
import { durationIn } from '../duration.ts'
import { unquoted, type GrantsContext } from './context.ts'
import { noSuchTool } from './tools.ts'

/** `--workspace`, `--for 30m` or `--for=2h`, before the rule or after it. */
const OPTION =
  /^(--[\w-]+)(?:(?<=--for)[= ] *(\d[\d.]* ?[a-z]*|\S*))?(?:\s+|$)|\s+(--[\w-]+)(?:(?<=--for)[= ] *(\d[\d.]* ?[a-z]*|[^\s)]*))?$/i

/** `/grants allow` and `/grants deny`. */
export async function remember(context: GrantsContext, operand: string, deny?: true): Promise<string[]> {
  const { ledger, settings, text } = context
  const { source, scope, lasts } = readOptions(operand, context)
  if (hasSecret(source)) throw new Error(text.holdsSecret)
  const rule = parseRule(source, deny || settings.ask.byText.has(source) ? 'forbid' : 'allow')
  const typo = noSuchTool(context, rule)
  if (typo) throw new Error(printable(typo))

  const { context: now } = ledger.situation()
  const grant = grantEntry({ pattern: rule.text, deny, expires: lasts && now.time + lasts }, scope, now)
  const same = ledger.held().find(held => doesAllThat(held, grant, context))
  if (same) return [printable(text.alreadyHeld(same))]
  ledger.append([grant])
  await ledger.flush()
  const answer = text.remembered(grant, lasts ? ms(lasts) : undefined)
  return [answer, ...(deny ? [] : await rulesThatStillWin(context, rule))].map(printable)
}

function readOptions(operand: string, { text }: GrantsContext): { source: string; scope: Scope; lasts?: number } {
  const options: { scope: Scope; lasts?: number } = { scope: 'session' }
  let rest = operand
  for (let found; (found = OPTION.exec(rest)); rest = rest.replace(OPTION, '')) {
    const [name, value = ''] = [(found[1] ?? found[3])!.toLowerCase(), found[2] ?? found[4]]
    if (name === '--workspace') options.scope = 'workspace'
    else if (name !== '--for') throw new Error(`${text.noSuchOption(printable(name))}\n${text.usage}`)
    else if (!(options.lasts = durationIn(value))) throw new Error(text.notADuration(printable(value)))
  }
  if (rest === '') throw new Error(`${text.noRule}\n${text.usage}`)
  return { ...options, source: unquoted(rest) }
}

function doesAllThat(held: HeldGrant, wanted: HeldGrant, { settings }: GrantsContext): boolean {
  // Only a typed grant lifts an ask rule of the same text.
  const isWeaker = held.escalation !== undefined || (held.callId !== undefined && settings.ask.byText.has(held.pattern))
  return (
    held.pattern === wanted.pattern &&
    held.deny === wanted.deny &&
    held.folder === wanted.folder &&
    (held.scope === 'workspace' || wanted.scope === 'session') &&
    (held.expires ?? Infinity) >= (wanted.expires ?? Infinity) &&
    !isWeaker
  )
}

/** Tries a typical call of the new grant, and one of each deny or ask rule that lies within it. */
async function rulesThatStillWin({ ledger, text }: GrantsContext, granted: Rule): Promise<string[]> {
  const { state, context } = ledger.situation()
  const sets = [context.settings, context.policy?.rules].flatMap(rules => (rules ? [rules.deny, rules.ask] : []))
  const grant = compileGrants([{ id: '', pattern: granted.text, folder: context.folder }])
  const warnings = new Set<string>()
  for (const rule of [granted, ...sets.flatMap(set => set.rules)]) {
    const analysis = await analyze(typicalCall(rule), ledger.place)
    if (rule !== granted && !matches(analysis, grant).some) continue
    const ruling = rulingOn({ analysis, risks: [] }, state, context)
    if (ruling.verdict === 'deny' && ruling.by === 'rule') warnings.add(text.denyWins(ruling.rule))
    if (ruling.verdict === 'deny' && ruling.by === 'grant') warnings.add(text.denialWins(ruling.grants[0]!.id))
    if (ruling.verdict === 'ask' && ruling.cause === 'rule')
      warnings.add(text.askWins(ruling.rule ?? '', ruling.offers.length > 0))
  }
  return [...warnings].map(maskSecrets)
}

function typicalCall({ tool, pattern, args = [] }: Rule): Call {
  const operand = filledIn(
    pattern?.kind === 'command'
      ? [...pattern.assignments, ...pattern.words].join(' ')
      : pattern?.kind === 'path'
        ? [pattern.base, pattern.glob || (pattern.base === '.' ? '*' : '')].filter(Boolean).join('/')
        : pattern?.kind === 'exact'
          ? pattern.key
          : '*',
  )
  const named = Object.fromEntries(args.map(([name, glob]) => [name, filledIn(glob)]))
  return { tool: filledIn(tool), arguments: { command: operand, path: operand, ...named } }
}

function filledIn(glob: string): string {
  return glob.replace(/\*+/g, 'x')
}
