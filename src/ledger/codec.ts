import { entrySchema, type Entry, type Unreadable } from './entry.ts'

const FORMAT = 2

export function encode(entry: Entry): string {
  return JSON.stringify({ v: formatOf(entry), ...entry })
}

export function decode(text: string): Entry | Unreadable {
  let json: { v?: unknown } | null
  try {
    json = JSON.parse(text)
  } catch {
    return unreadable('it is not JSON')
  }
  if (json?.v !== 1 && json?.v !== FORMAT) {
    return unreadable(
      typeof json?.v === 'number' && json.v > FORMAT
        ? `it has format ${json.v}, from a later release; upgrade dsh-grant-ledger`
        : 'it names no format version',
    )
  }
  const { data, error } = entrySchema.safeParse(json)
  return data ?? unreadable(`its "${error.issues[0]?.path.join('.')}" is wrong or missing`)
}

/** An entry keeps format 1 where a reader of that gets it right. It would skip the fields that narrow a grant. */
function formatOf(entry: Entry): number {
  const isNew =
    (entry.kind === 'decision' && entry.by === 'risk') || (entry.kind === 'budget' && entry.cause === 'guest')
  return !isNew && ['decision', 'card', 'revoke', 'budget'].includes(entry.kind) ? 1 : FORMAT
}

function unreadable(problem: string): Unreadable {
  return { kind: 'unreadable', problem }
}
