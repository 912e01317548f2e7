import type { Scope } from '../../ledger/entry.ts'
import { analyze } from '../../analysis/analyze.ts'
import { hasSecret, maskSecrets } from '../../analysis/secrets.ts'
import { grantEntry } from '../../ledger/records.ts'
import { judge, matches } from '../../rules/judge.ts'
import { parseRule, type Rule } from '../../rules/parse.ts'
import { compileGrants } from '../../rules/sets.ts'
import type { Call } from '../../analysis/types.ts'
import { printable } from '../../printable.ts'
import { unknownTools, unquoted, type GrantsContext } from './context.ts'

export async function allow(context: GrantsContext, typed: string, scope: Scope): Promise<string[]> {
  const { settings, ledger, text } = context
  const source = unquoted(typed)
  if (hasSecret(source)) throw new Error(text.holdsSecret)
  // An ask rule with `args` or `in` is named by how it is shown.
  const rule = settings.ask.byText.get(source)?.[0] ?? parseRule(source)

  const same = ledger.held().find(held => held.pattern === rule.text && held.scope === scope && !held.callId)
  const grant = grantEntry({ pattern: rule.text }, scope, ledger.situation().context)
  const { id } = same ?? grant
  if (!same) ledger.append([grant])
  await ledger.flush()
  const answer = (same ? text.alreadyAllowed : text.allowed)(rule.text, scope, id)
  return [answer, ...unknownTools(context, [rule]), ...(await rulesThatStillWin(context, rule))].map(printable)
}

/** Tries a typical call of the new grant, and one of each deny or ask rule that lies within it. */
async function rulesThatStillWin({ settings, ledger, text }: GrantsContext, granted: Rule): Promise<string[]> {
  const { deny, ask } = settings
  const grant = compileGrants([{ id: '', pattern: granted.text }])
  const grants = compileGrants(ledger.held())
  const warnings = new Set<string>()
  for (const rule of [granted, ...deny.rules, ...ask.rules]) {
    const analysis = await analyze(typicalCall(rule), ledger.place)
    if (rule !== granted && !matches(analysis, grant).some) continue
    const ruling = judge(analysis, { ...settings, askFor: 'nothing' }, [grants])
    if (ruling.verdict === 'deny' && ruling.by === 'rule') warnings.add(text.denyWins(ruling.rule))
    if (ruling.verdict === 'ask' && ruling.cause === 'rule') warnings.add(text.askWins(ruling.rule ?? ''))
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
