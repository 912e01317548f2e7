import { localPlace } from '../analysis/place.ts'
import { isSubagent } from '../host/sessions.ts'
import type { Settings } from '../ledger/settings.ts'
import type { Text } from '../messages/en/audit.ts'
import { eachSession, type Search } from '../store/log-search.ts'
import { Candidates, type Suggestion } from './candidates.ts'
import { GrantUses, type ListedGrant } from './grants.ts'
import { readTellingCalls } from './telling-calls.ts'

export interface Suggestions {
  since: number
  rules: Suggestion[]
  /** The grants with no use since `since`. */
  unused: ListedGrant[]
}

const USUAL_PERIOD = 30 * 86_400_000

/** Allow rules for what the user kept approving, each proved by replay, and the grants that went unused. */
export async function suggest(search: Search, settings: Settings, text: Text): Promise<Suggestions> {
  const { since = Date.now() - USUAL_PERIOD } = search
  const byRepository = new Map<string, Candidates>()
  const uses = new GrantUses()

  await eachSession({ ...search, since }, async (session, report) => {
    if (isSubagent(session.log)) return
    const { id, cwd = '.' } = session.log.header
    const place = localPlace(cwd)
    const candidates = byRepository.get(place.repository) ?? new Candidates(localPlace(place.repository), settings)
    byRepository.set(place.repository, candidates)
    uses.addFolder(cwd)
    await readTellingCalls(
      session,
      place,
      { text, report, since },
      {
        approved: analysis => candidates.replay(analysis, id),
        unwanted: analysis => void candidates.unwanted.push(analysis),
        rows(rows) {
          uses.add(rows)
          for (const row of rows) if (row.kind === 'grant' && !row.deny) candidates.granted.add(row.rule)
        },
      },
    )
  })

  const rules: Suggestion[] = []
  for (const candidates of byRepository.values()) rules.push(...(await candidates.suggestions()))
  return { since, rules, unused: uses.list(search, text).filter(grant => grant.uses === 0 && !grant.deny) }
}
