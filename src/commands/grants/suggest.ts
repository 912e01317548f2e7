import { describeSuggestions } from '../../audit/describe-suggestions.ts'
import { suggest } from '../../audit/suggest.ts'
import { printable } from '../../printable.ts'
import type { GrantsContext } from './context.ts'

/** The answer is itself stored in the log. */
const MOST_WARNINGS = 5

/** For this repository, from the logs on disk, as the CLI does. */
export async function suggestHere({ ledger, settings, messages: { audit } }: GrantsContext): Promise<string[]> {
  await ledger.flush()
  const { dshHome, repository } = ledger.place
  const problems: string[] = []
  const warn = (problem: string): void => void problems.push(printable(`# ${audit.cli.warning(problem)}`))
  const search = { dshHome, workspace: repository, text: audit.cli.log, warn }
  const found = await suggest(search, settings, audit)
  return [...describeSuggestions(found, '/grants revoke', audit), ...problems.slice(0, MOST_WARNINGS)]
}
