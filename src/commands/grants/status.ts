import manifest from '../../../package.json' with { type: 'json' }
import { maskSecrets } from '../../analysis/secrets.ts'
import { profileOf } from '../../host/profile.ts'
import { limitOf } from '../../ledger/budget.ts'
import { askForIn, isFullAccess, whyUnattended } from '../../ledger/mode.ts'
import { historyOf } from '../../audit/history.ts'
import { printable } from '../../printable.ts'
import { table } from '../../audit/table.ts'
import { messageOf } from '../../mistake.ts'
import type { GrantsContext } from './context.ts'
import { noSuchTool } from './tools.ts'

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 }

export function status(context: GrantsContext): string[] {
  const { store, ledger, settings, text } = context
  const rejected = store.config.rejected()
  const { deny, ask, allow } = settings
  const { failure } = ledger.situation().context
  const profile = profileOf(store.ctx)
  const headline = [
    `${manifest.name} ${manifest.version}`,
    ...(profile ? [text.status.profile(profile)] : []),
    text.status.budget(ledger.budget.used, limitOf(ledger.budget, settings)),
    text.status.grants(ledger.held().length),
  ]
  return [
    ...(failure
      ? [text.status.failure, failure]
      : rejected
        ? [text.status.rejected, `${rejected.file}: ${rejected.problem}`]
        : []
    ).map(printable),
    headline.join(' · '),
    text.status.config(askForIn(ledger.mode, settings), deny.size, ask.size, allow.size),
    ...[...policyLines(context), ...notes(context), ...deadRules(context)].map(printable),
    ...grantLines(context),
  ]
}

function policyLines({ ledger, settings, text }: GrantsContext): string[] {
  const {
    state,
    context: { policy },
  } = ledger.situation()
  if (!policy) return []
  if (policy.problem) return [text.policy.malformed, messageOf(policy.problem, settings.locale)]
  const { deny, ask, allow } = policy.rules
  const waitsForTrust = allow.size > 0 && !state.workspace.trusted.includes(policy.digest)
  return [
    text.policy.status(policy.file, deny.size, ask.size, allow.size),
    ...(waitsForTrust ? [text.policy.notTrusted] : []),
  ]
}

/** MCP tools come and go, so a rule for one is not judged. */
function deadRules(context: GrantsContext): string[] {
  const { ledger, settings, text } = context
  const sets = [settings, ledger.situation().context.policy?.rules].flatMap(rules =>
    rules ? [rules.deny, rules.ask, rules.allow] : [],
  )
  return sets
    .flatMap(set => [
      ...set.skipped.map(rule => text.status.skipped(rule.text, rule.why.in(settings.locale))),
      ...set.rules.flatMap(rule => (!rule.tool.startsWith('mcp__') && noSuchTool(context, rule)) || []),
    ])
    .map(maskSecrets)
}

/** Whatever makes the gate act otherwise than its config says. */
function notes({ settings, ledger, messages: { audit }, text: { status: words } }: GrantsContext): string[] {
  const { budget } = ledger
  const mode = ledger.mode
  const limit = limitOf(budget, settings)
  const unattended = whyUnattended(mode) !== undefined
  const [inSession, inJournal] = [ledger.grants.damage, ledger.situation().state.workspace.damage]
  return [
    inSession && words.damage('session', inSession.suspended, audit.flaw(inSession.flaw)),
    inJournal && words.damage('workspace', inJournal.suspended, audit.flaw(inJournal.flaw)),
    isFullAccess(mode) && settings.askFor === undefined && words.fullAccess,
    unattended && words.unattended,
    unattended && !settings.hardLimitIsSet && words.countsOnly,
    budget.stopped ? words.stopped : budget.lifted ? words.lifted : limit > settings.hardLimit && words.extended(limit),
  ].filter(note => typeof note === 'string')
}

function grantLines({ settings, ledger, text }: GrantsContext): string[] {
  const grants = ledger.held()
  if (grants.length === 0) return []
  const { uses } = historyOf(ledger.root.session).reader
  const relative = new Intl.RelativeTimeFormat(settings.locale, { style: 'narrow' })
  return table(
    grants.map(({ id, scope, time, pattern, about, escalation, deny, expires }) => [
      id,
      text.scopes[scope],
      fromNow(time, relative),
      deny ? text.status.denial : text.status.used(uses.get(id) ?? 0),
      [
        pattern,
        about,
        escalation && text.status.escalation(escalation),
        expires && text.status.expires(fromNow(expires, relative)),
      ]
        .filter(Boolean)
        .join(' '),
    ]),
  )
}

function fromNow(time: number, relative: Intl.RelativeTimeFormat): string {
  const seconds = (time - Date.now() - 1) / 1000
  const [unit, length] = Object.entries(SECONDS_IN).find(([, least]) => Math.abs(seconds) >= least) ?? ['second', 1]
  return relative.format(Math.round(seconds / length), unit as keyof typeof SECONDS_IN)
}
