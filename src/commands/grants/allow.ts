import type { Scope } from '../../ledger/entry.ts'
import {
  analyze,
  compileGrants,
  hasSecret,
  judge,
  maskSecrets,
  matches,
  parseRule,
  type Rule,
} from '../../rules/index.ts'
import type { Call } from '../../analysis/types.ts'
import { printable } from '../../printable.ts'
import { heldGrants, unknownTools, unquoted, type Invocation } from './invocation.ts'

export async function allow(invocation: Invocation, typed: string, scope: Scope): Promise<string[]> {
  const { ledgers, ledger, text } = invocation
  const source = unquoted(typed)
  if (hasSecret(source)) throw new Error(text.holdsSecret)
  // An ask rule with `args` or `in` is named by how it is shown.
  const rule = ledgers.settings.ask.byText.get(source)?.[0]?.rule ?? parseRule(source)

  const same = heldGrants(ledger).find(held => held.pattern === rule.text && held.scope === scope && !held.callId)
  const { id } = same ?? ledger.grant([{ pattern: rule.text }], scope)[0]!
  await ledger.flush()
  const answer = (same ? text.alreadyAllowed : text.allowed)(rule.text, scope, id)
  return [answer, ...unknownTools(invocation, [rule]), ...(await rulesThatStillWin(invocation, rule))].map(printable)
}

/** Tries a typical call of the new grant, and one of each deny or ask rule that lies within it. */
async function rulesThatStillWin(
  { ledgers: { settings }, ledger, text }: Invocation,
  granted: Rule,
): Promise<string[]> {
  const { deny, ask, allow: allowed } = settings
  const grant = compileGrants([{ id: '', pattern: granted.text }])
  const grants = compileGrants(heldGrants(ledger))
  const warnings = new Set<string>()
  for (const rule of [granted, ...deny.rules, ...ask.rules]) {
    const analysis = await analyze(typicalCall(rule), ledger.place)
    if (rule !== granted && !matches(analysis, grant).some) continue
    const judgement = judge(analysis, { deny, ask, allow: allowed, askFor: 'nothing' }, [grants])
    if (judgement.verdict === 'deny') warnings.add(text.denyWins(judgement.rule))
    if (judgement.verdict === 'ask' && judgement.cause === 'rule') warnings.add(text.askWins(judgement.rule ?? ''))
  }
  return [...warnings].map(maskSecrets)
}

function typicalCall({ tool, pattern, args = [] }: Rule): Call {
  const operand = filledIn(
    pattern?.kind === 'command'
      ? [...pattern.assignments, ...pattern.words].join(' ')
      : pattern?.kind === 'path'
        ? [pattern.base, pattern.glob || (pattern.base === '.' ? '*' : '')].filter(Boolean).join('/')
        : (pattern?.key ?? '*'),
  )
  const named = Object.fromEntries(args.map(([name, glob]) => [name, filledIn(glob)]))
  return { tool: filledIn(tool), arguments: { command: operand, path: operand, ...named } }
}

function filledIn(glob: string): string {
  return glob.replace(/\*+/g, 'x')
}
