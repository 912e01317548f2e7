import manifest from '../../../package.json' with { type: 'json' }
import { profileOf } from '../../host/profile.ts'
import { limitOf } from '../../ledger/budget.ts'
import { askForIn, isFullAccess, whyUnattended } from '../../ledger/mode.ts'
import { historyOf } from '../../audit/history.ts'
import { printable } from '../../printable.ts'
import { table } from '../../audit/table.ts'
import { unknownTools, type GrantsContext } from './context.ts'

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 }

export function status(context: GrantsContext): string[] {
  const { store, ledger, settings, text } = context
  const rejected = store.config.rejected()
  const { deny, ask, allow } = settings
  const rules = [deny, ask, allow].flatMap(set => set.rules)
  const profile = profileOf(store.ctx)
  const headline = [
    `${manifest.name} ${manifest.version}`,
    ...(profile ? [text.status.profile(profile)] : []),
    text.status.budget(ledger.budget.used, limitOf(ledger.budget, settings)),
    text.status.grants(ledger.held().length),
  ]
  return [
    ...(rejected ? [text.status.rejected, `${rejected.file}: ${rejected.problem}`] : []),
    headline.join(' · '),
    text.status.config(askForIn(ledger.mode, settings), deny.size, ask.size, allow.size),
    ...[...notes(context), ...unknownTools(context, rules)].map(printable),
    ...grantLines(context),
  ]
}

/** Whatever makes the gate act otherwise than its config says. */
function notes({ settings, ledger, text: { status: words } }: GrantsContext): string[] {
  const { budget } = ledger
  const mode = ledger.mode
  const limit = limitOf(budget, settings)
  const unattended = whyUnattended(mode) !== undefined
  const [inSession, inJournal] = [ledger.grants.damage, ledger.journal.grants().damage]
  return [
    inSession && words.damage('session', inSession.suspended, inSession.problem),
    inJournal && words.damage('workspace', inJournal.suspended, inJournal.problem),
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
    grants.map(({ id, scope, time, pattern, escalation }) => [
      id,
      text.scopes[scope],
      age(time, relative),
      text.status.used(uses.get(id) ?? 0),
      escalation ? `${pattern} ${text.status.escalation(escalation)}` : pattern,
    ]),
  )
}

function age(time: number, relative: Intl.RelativeTimeFormat): string {
  const seconds = Math.max(0, Date.now() - time) / 1000
  const [unit, length] = Object.entries(SECONDS_IN).find(([, least]) => seconds >= least) ?? ['second', 1]
  return relative.format(-Math.floor(seconds / length), unit as keyof typeof SECONDS_IN)
}
