import manifest from '../../../package.json' with { type: 'json' }
import { profileOf } from '../../host/profile.ts'
import { limitOf } from '../../ledger/budget.ts'
import { askForIn } from '../../ledger/decide.ts'
import { isFullAccess, whyUnattended } from '../../ledger/mode.ts'
import { maskSecrets } from '../../rules/index.ts'
import { historyOf } from '../../audit/history.ts'
import { printable } from '../../printable.ts'
import { table } from '../../audit/table.ts'
import { heldGrants, unknownTools, type Invocation } from './invocation.ts'

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60, second: 1 }

export function status(invocation: Invocation): string[] {
  const { ledgers, ledger, text, rejected } = invocation
  const { deny, ask, allow } = ledgers.settings
  const rules = [deny, ask, allow].flatMap(set => set.rules)
  const profile = profileOf(ledgers.ctx)
  const headline = [
    `${manifest.name} ${manifest.version}`,
    ...(profile ? [text.status.profile(profile)] : []),
    text.status.budget(ledger.budget.used, ledgers.settings.hardLimit),
    text.status.grants(heldGrants(ledger).length),
  ]
  return [
    ...(rejected ? [text.status.rejected, `${rejected.file}: ${maskSecrets(rejected.problem)}`] : []),
    headline.join(' · '),
    text.status.config(askForIn(ledger.setting(), ledgers.settings), deny.size, ask.size, allow.size),
    ...[...notes(invocation), ...unknownTools(invocation, rules)].map(printable),
    ...grantLines(invocation),
  ]
}

/** Whatever makes the gate act otherwise than its config says. */
function notes({ ledgers: { settings }, ledger, text: { status: words } }: Invocation): string[] {
  const { budget } = ledger
  const setting = ledger.setting()
  const limit = limitOf(budget, settings)
  const unattended = whyUnattended(setting) !== undefined
  const [inSession, inJournal] = [ledger.grants.damage, ledger.journal.grants().damage]
  return [
    inSession && words.damage('session', inSession.suspended, inSession.problem),
    inJournal && words.damage('workspace', inJournal.suspended, inJournal.problem),
    isFullAccess(setting) && settings.askFor === undefined && words.fullAccess,
    unattended && words.unattended,
    unattended && !settings.hardLimitIsSet && words.countsOnly,
    budget.stopped ? words.stopped : budget.lifted ? words.lifted : limit > settings.hardLimit && words.extended(limit),
  ].filter(note => typeof note === 'string')
}

function grantLines({ ledgers, ledger, text }: Invocation): string[] {
  const grants = heldGrants(ledger)
  if (grants.length === 0) return []
  const { uses } = historyOf(ledger.root.session).reader
  const relative = new Intl.RelativeTimeFormat(ledgers.settings.locale, { style: 'narrow' })
  return table(
    grants.map(({ id, scope, time, pattern, escalation }) => [
      id,
      text.word(scope),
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
