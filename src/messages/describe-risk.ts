import type { Risk } from '../analysis/risk/risk.ts'
import type { Messages } from './index.ts'

type Describe = (items: string, count: number) => string

/** What is at stake, as one sentence of plain text without a full stop. The caller escapes it. */
export function describeRisk(risk: Pick<Risk, 'what' | 'items' | 'total'>, { risks, hazards }: Messages): string {
  const sentences: Record<string, Describe> = { ...hazards, ...risks.what }
  const count = risk.total ?? risk.items.length
  const items = risks.list(count > risk.items.length ? [...risk.items, '…'] : risk.items)
  // A later release may have written the entry.
  return Object.hasOwn(sentences, risk.what) ? sentences[risk.what]!(items, count) : `${risk.what}: ${items}`
}
