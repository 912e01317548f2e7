import { entrySchema, type Entry, type Flaw, type Unreadable } from './entry.ts'

const FORMAT = 2

export function encode(entry: Entry): string {
  return JSON.stringify({ v: formatOf(entry), ...entry })
}

export function decode(text: string): Entry | Unreadable {
  let json: { v?: unknown } | null
  try {
    json = JSON.parse(text)
  } catch {
    return unreadable('json')
  }
  if (json?.v !== 1 && json?.v !== FORMAT) {
    return typeof json?.v === 'number' && json.v > FORMAT ? unreadable('later', String(json.v)) : unreadable('format')
  }
  const { data, error } = entrySchema.safeParse(json)
  return data ?? unreadable('field', error.issues[0]?.path.join('.'))
}

/** An entry keeps format 1 where a reader of that gets it right. It would skip the fields that narrow a grant. */
function formatOf(entry: Entry): number {
  const isNew =
    (entry.kind === 'decision' && entry.by === 'risk') || (entry.kind === 'budget' && entry.cause === 'guest')
  return !isNew && ['decision', 'card', 'revoke', 'budget'].includes(entry.kind) ? 1 : FORMAT
}

function unreadable(what: Flaw['what'], detail?: string): Unreadable {
  return { kind: 'unreadable', flaw: { what, ...(detail !== undefined && { detail }) } }
}
