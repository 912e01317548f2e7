import { analyze } from '../analysis/analyze.ts'
import { findRisks } from '../analysis/risk/index.ts'
import type { Call, Place } from '../analysis/types.ts'
import type { Request } from '../ledger/call.ts'
import { ruleSetsOf } from '../ledger/held.ts'
import type { Situation } from '../ledger/state.ts'
import { withLinks } from '../rules/links.ts'
import { deniedFiles } from './denied-files.ts'

/** All that the disk has to say about a call. Nothing after this looks at it. */
export async function lookAt(
  call: Call,
  place: Place,
  situation: Situation,
): Promise<Pick<Request, 'analysis' | 'risks'>> {
  const linked = withLinks(place, ruleSetsOf(situation))
  const analysis = await analyze(call, linked)
  const { created } = situation.state.budget
  return { analysis, risks: await findRisks(analysis, { created, isDenied: deniedFiles(linked, situation) }) }
}
