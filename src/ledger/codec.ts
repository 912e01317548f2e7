import { entrySchema, type Entry, type Unreadable } from './entry.ts'

const FORMAT = 1

export function encode(entry: Entry): string {
  return JSON.stringify({ v: FORMAT, ...entry })
}

export function decode(text: string): Entry | Unreadable {
  let json: { v?: unknown } | null
  try {
    json = JSON.parse(text)
  } catch {
    return unreadable('it is not JSON')
  }
  if (json?.v !== FORMAT) {
    return unreadable(
      typeof json?.v === 'number' && json.v > FORMAT
        ? `it has format ${json.v}, from a later release; upgrade dsh-grant-ledger`
        : 'it names no format version',
    )
  }
  const { data, error } = entrySchema.safeParse(json)
  return data ?? unreadable(`its "${error.issues[0]?.path.join('.')}" is wrong or missing`)
}

function unreadable(problem: string): Unreadable {
  return { kind: 'unreadable', problem }
}
