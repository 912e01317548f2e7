import type { Breakdown } from './facts.ts'
import type { Part } from './parts.ts'
import { joinWords } from './shell/steps.ts'
import { FILE_TOOLS } from './tools.ts'

/** A host and its port, as in `localhost:3080`, `nc 127.0.0.1 3080`, `/dev/tcp/::1/3080` or HTTPie's `:3080`. */
const ADDRESS =
  /(?:(?<![\w.-])([\w.-]{1,253}|\[[\w:.]{2,45}\]):|(?:localhost|127\.0\.0\.1|::1)["']?(?:[ /]|, ?)|\s:)0*(\d{2,5})(?!\d)/gi
/** `localhost`, `127.1`, `0.0.0.0`, `[::1]`, or an address spelled as one number. */
const LOOPBACK = /^((.*\.)?localhost\.?|127\.[\d.]+|0[\d.]*|0x[\da-f.x]+|\d{10}|\[.*\]|host\.docker\.internal)$/i

/** Whether a call may reach dsh's own web server, where it could answer a card or type `/grants` as the user. */
export function namesOwnAddress(
  { kind, parts, source, arguments: given, place }: Breakdown,
  changes: boolean,
): boolean {
  if (kind === 'bookkeeping' || (!changes && kind !== 'read' && !parts.some(connects))) return false
  const text = source === undefined ? JSON.stringify(given) : `${source}\n${parts.map(spelledOut).join(' ')}`
  // A file that only tells a reader the address is no request.
  if (FILE_TOOLS.has(kind) && !text.includes('/api/')) return false
  if (text.includes('DSH_WEB_URL')) return true
  const urls = place.ownUrls.flatMap(url => URL.parse(url) ?? [])
  if (urls.some(({ port, host }) => !port && text.includes(`//${host}`))) return true
  if (!urls.some(({ port }) => port && text.includes(port))) return false
  return [...text.matchAll(ADDRESS)].some(([, host = 'localhost', port]) =>
    urls.some(url => url.port === port && (LOOPBACK.test(host) || url.hostname === host.toLowerCase())),
  )
}

/** A command without its quotes, and with its variables filled in. */
const spelledOut = (part: Part): string => (part.kind === 'command' ? joinWords(part.invocation.words).value : '')

const connects = (part: Part): boolean => part.kind === 'command' && part.invocation.program.content === 'sent'
