import type { Analysis } from '../analysis/facts.ts'
import { localPlace } from '../analysis/place.ts'
import type { Place } from '../analysis/types.ts'
import { isSubagent } from '../host/sessions.ts'
import type { Text } from '../messages/en/audit.ts'
import { offersOf } from '../rules/judge.ts'
import type { Report } from '../store/log-file.ts'
import { eachSession, type Search } from '../store/log-search.ts'
import type { FoundSession } from '../store/log-store.ts'
import { GrantUses } from './grants.ts'
import { RecordedCalls } from './replay/recorded-calls.ts'
import type { DecisionRow, Row } from './row.ts'
import { readRows } from './stored-rows.ts'

/** What the user approved and refused in one repository. */
export interface Precedents {
  place: Place
  /** How often each pattern that a card offers was approved. */
  approvals: Map<string, number>
  /** The calls that were refused, or had a risk. */
  unwanted: Analysis[]
  /** The patterns of all the grants that were made. */
  granted: Set<string>
  /** The sessions that had an approval. */
  sessions: Set<FoundSession>
}

/** The causes that say no to the call itself, unlike a timeout or a cancel. */
const REFUSALS = ['denied', 'stop', 'rule', 'remembered', 'risk', 'other', 'approval']

export async function findPrecedents(search: Search, text: Text): Promise<{ found: Precedents[]; uses: GrantUses }> {
  const byRepository = new Map<string, Precedents>()
  const uses = new GrantUses()

  async function read(session: FoundSession, report: Report): Promise<void> {
    const { log } = session
    uses.addFolder(log.header.cwd)
    const place = localPlace(log.header.cwd ?? '.')
    const precedents = byRepository.get(place.repository) ?? noPrecedents(localPlace(place.repository))
    byRepository.set(place.repository, precedents)
    const own = new RecordedCalls()
    const calls = new Map<string | undefined, RecordedCalls | undefined>([[undefined, own]])

    async function note(row: Row): Promise<void> {
      if (row.kind === 'grant' && !row.deny) precedents.granted.add(row.rule)
      if (row.kind !== 'decision') return
      const isTelling = isUnwanted(row) || isApproved(row)
      if (isTelling && row.agent && !calls.has(row.agent)) {
        const theirs = await session.relative(row.agent)
        calls.set(row.agent, theirs && (await RecordedCalls.of(theirs, report)))
      }
      const where = isTelling ? { ...place, directory: row.directory } : undefined
      const analysis = await calls.get(row.agent)?.take(row, row.time, where)
      if (!analysis) return
      if (isUnwanted(row)) return void precedents.unwanted.push(analysis)
      precedents.sessions.add(session)
      // A policy file's paths start at the repository's root.
      for (const { pattern } of offersOf({ ...analysis, place: { ...analysis.place, workspace: place.checkout } })) {
        precedents.approvals.set(pattern, (precedents.approvals.get(pattern) ?? 0) + 1)
      }
    }

    await readRows(log, { text, report, ownOnly: true, onEvent: event => own.note(event) }, async all => {
      const rows = all.filter(row => row.time >= (search.since ?? 0))
      uses.add(rows)
      for (const row of rows) await note(row)
    })
  }

  await eachSession(search, async (session, report) => (isSubagent(session.log) ? undefined : read(session, report)))
  return { found: [...byRepository.values()], uses }
}

function noPrecedents(place: Place): Precedents {
  return { place, approvals: new Map(), unwanted: [], granted: new Set(), sessions: new Set() }
}

function isUnwanted({ risk, cause = '' }: DecisionRow): boolean {
  return risk !== undefined || REFUSALS.includes(cause)
}

/** No allow rule takes away the card of an ask rule or an escalation. */
function isApproved({ ran, asked, by, rule, escalation }: DecisionRow): boolean {
  return ran && asked && by === 'user' && rule === undefined && escalation === undefined
}
