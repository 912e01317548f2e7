import { RISK_KINDS } from '../../analysis/risk/risk.ts'
import { maskSecrets } from '../../analysis/secrets.ts'
import { historyOf } from '../../audit/history.ts'
import { grantsUsedBy, type Row } from '../../audit/row.ts'
import { termsOf } from '../../audit/tab-line.ts'
import { listed, timelineOf, type Query } from '../../audit/tab-view.ts'
import { binds, limitOf } from '../../ledger/budget.ts'
import type { HeldGrant } from '../../ledger/entry.ts'
import { unexpired } from '../../ledger/held.ts'
import { askForIn } from '../../ledger/mode.ts'
import { MESSAGES, type Locale } from '../../messages/index.ts'
import { TAB_WORDS } from '../../messages/tab.ts'
import { messageOf } from '../../mistake.ts'
import { describeOffer } from '../../rules/describe.ts'
import type { RuleSet } from '../../rules/sets.ts'
import type { Ledger } from '../../store/ledger.ts'
import type { LiveConfig } from '../../store/live-config.ts'
import type { BudgetView, GrantView, RuleFile, TabView } from './api.ts'

/** A session's page, and the ledger behind it: for a subagent, its root's. */
export interface Page {
  config: LiveConfig
  ledger: Ledger
  sessionId: string
  locale: Locale
}

const VERDICTS = ['deny', 'ask', 'allow'] as const
type Verdict = (typeof VERDICTS)[number]

export function budgetView(page: Page): BudgetView {
  const { state, context } = page.ledger.situation()
  const { used, lifted, stopped } = state.budget
  const limit = binds(state.budget, context.mode, context.settings)
    ? limitOf(state.budget, context.settings)
    : undefined
  const isWaiting = historyOf(page.ledger.root.session).reader.waiting().length > 0
  return { used, limit, lifted, stopped, isWaiting, root: rootAbove(page) }
}

export function tabView(page: Page, query: Query): TabView {
  const { ledger, sessionId, locale } = page
  const { state, context } = ledger.situation()
  const held = unexpired([...state.session.held, ...state.workspace.held], context.time)
  const { rows, reader } = historyOf(ledger.root.session)
  const root = rootAbove(page)
  const own = (all: Row[]): Row[] =>
    root ? all.filter(row => row.kind === 'decision' && row.agent === sessionId) : all
  const shown = own(rows)
  const uses = Map.groupBy(
    shown.flatMap(row => (row.kind === 'decision' ? grantsUsedBy(row) : [])),
    id => id,
  )
  const { items, total } = listed(held.toSorted((a, b) => b.time - a.time))
  return {
    root,
    alerts: alertsOf(page),
    grants: {
      items: items.toReversed().map(grant => grantView(grant, uses.get(grant.id)?.length ?? 0, locale)),
      total,
    },
    timeline: timelineOf(shown, own(reader.waiting()), query, locale),
  }
}

/** The config's rules, with what its `risks` and `askFor` add, and then the repository's. */
export function ruleFiles({ config, ledger, locale }: Page): RuleFile[] {
  const words = TAB_WORDS[locale]
  const { state, context } = ledger.situation()
  const { settings, mode, policy } = context
  const added = (verdict: Verdict): string[] => [
    ...RISK_KINDS.filter(kind => settings.risks[kind] === verdict).map(kind => MESSAGES[locale].card.risks[kind]),
    verdict === 'ask' ? words.rules.askFor[askForIn(mode, settings)] : '',
  ]
  const files = [ruleFile(config.source(), settings, added)]
  if (!policy) return files
  const waitsForTrust = policy.rules.allow.size > 0 && !state.workspace.trusted.includes(policy.digest)
  const caveat = (verdict: Verdict): string[] => (verdict === 'allow' && waitsForTrust ? [words.rules.untrusted] : [])
  return [...files, ruleFile(policy.file, policy.rules, caveat)]
}

function ruleFile(
  file: string | undefined,
  sets: Record<Verdict, RuleSet>,
  notesOn: (verdict: Verdict) => string[],
): RuleFile {
  const lists = VERDICTS.map(verdict => ({
    verdict,
    rules: listed(sets[verdict].rules.map(rule => maskSecrets(rule.text))),
    notes: notesOn(verdict).filter(Boolean),
  }))
  return { file, lists: lists.filter(({ rules, notes }) => rules.total + notes.length > 0) }
}

/** What is wrong with this ledger alone. The pulse tells what is wrong with the config. */
function alertsOf({ config, ledger, locale }: Page): string[] {
  const { alert } = TAB_WORDS[locale]
  const { state, context } = ledger.situation()
  const { failure, policy } = context
  const damage = [state.session, state.workspace].flatMap(grants => grants.damage ?? [])
  return [
    ...(failure && !config.failure() ? [alert.journal(failure)] : []),
    ...(policy?.problem ? [alert.policy(maskSecrets(messageOf(policy.problem, locale)))] : []),
    ...damage.map(({ flaw, suspended }) => alert.damage(MESSAGES[locale].audit.flaw(flaw), suspended)),
  ]
}

function grantView(grant: HeldGrant, uses: number, locale: Locale): GrantView {
  const { id, pattern, time, deny } = grant
  const { grants: words } = TAB_WORDS[locale]
  const covers = describeOffer(grant, MESSAGES[locale])
  const details = termsOf(grant, locale)
  return {
    id,
    pattern,
    time,
    details,
    ...(deny ? { meaning: words.denies(covers) } : { meaning: words.allows(covers), uses }),
  }
}

function rootAbove({ ledger, sessionId }: Page): string | undefined {
  return ledger.root.id === sessionId ? undefined : ledger.root.id
}
