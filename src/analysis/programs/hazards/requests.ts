import { nameSet } from '../../names.ts'
import type { Arguments } from '../arguments.ts'
import { isDelete, methodsOf } from '../inspect/http.ts'
import type { Program } from '../program.ts'
import { destructiveStatement } from './statements.ts'
import { destroys, overwrites } from './verbs.ts'

/** A loopback address and its port, as in `http://localhost:3000/a` or HTTPie's `:3000/a`. */
const LOOPBACK =
  /^(?:https?:\/\/)?(?:(?:[\w.-]+\.)?localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|(?=:))(?::(\$?\w+))?(?=\/|$)/
/** Elasticsearch, CouchDB, InfluxDB, ClickHouse, Prometheus, Meilisearch, Qdrant, Vault, Consul, etcd and their like. */
const DATA_PORTS = nameSet('9200 5984 8086 8123 9090 7700 6333 8108 8200 8500 2379 8983 7474 15672 8001 2019')
/** As in `mutation { deleteProject(…) }` `{"action": "delete"}` and `<delete>…</delete>`. */
const ACTION_IN_BODY =
  /\bmutation\b[^{]{0,500}\{\s*(?:\w+:\s*)?(\w+)|\b(?:action|operation|method)["']?\s?[:=]\s?["']?(\w+)|^<(\w+)>/i
/** A forge takes these everyday actions as a PUT, and none loses anything: `pulls/7/merge`, `user/starred/a/b`. */
const HARMLESS_PUT = /(^|\/)(merge|update-branch|notifications|starred|following|subscription|labels|lock)(\/|\?|$)/
/** What is posted there is what to look for, whatever it says. */
const SEARCH = /^_?(m?search|count)$/
const MAKES_PUBLIC = /\bprivate["']?\s?:?=?\s?false|\bvisibility["']?\s?[:=]\s?["']?public/

/** Whether it is the server that the project runs on this machine, which trying out its API can't hurt. */
export function isDevServer(url: string): boolean {
  const match = LOOPBACK.exec(url)
  return match !== null && !DATA_PORTS.has(match[1] ?? '')
}

/** The addresses of a request. A header's or a field's value may be among its operands too. */
export const urlsOf = (args: Arguments): string[] =>
  [...args.valuesOf('-uri'), ...args.valuesOf('--url'), ...args.operands]
    .map(word => word.value)
    .filter(value => !/^(get|head|options|post|put|patch|delete)$|^[\w-]+(:?=|:(?!\/\/|\d))/i.test(value))

/** The last name on a path. That of `/auth/password-reset` only asks for a mail. */
const actionIn = (url: string): string => /[^/]\/(?:\w+\.)?(?![\w-]*password)([\w-]+)\/?(\?.*)?$/.exec(url)?.[1] ?? ''

/** The word that shows that a request deletes: its method, the end of its path, or an action in its body. */
function deletesByRequest(args: Arguments): string | undefined {
  const urls = urlsOf(args)
  if (urls.length > 0 && urls.every(isDevServer)) return undefined
  const method = [...methodsOf(args), args.operands[0]?.value ?? ''].find(isDelete)
  if (urls.length > 0 && urls.every(url => SEARCH.test(actionIn(url)))) return method
  // `/items/7/delete`, `/chat.delete` and `/_delete_by_query`, but not a page with such a name that is being saved.
  const path =
    args.has('-o', '-O', '-outfile') && methodsOf(args).length === 0
      ? undefined
      : urls.find(url => destroys(actionIn(url)))
  const body = bodiesOf(args).find(text => {
    const [, mutation, action, element] = ACTION_IN_BODY.exec(text.slice(0, 10_000)) ?? []
    return destroys(mutation ?? action ?? element ?? '') || destructiveStatement(text.replace(/^(q|query)=/, ''))
  })
  return method ?? path ?? body
}

/** A PUT, which is also what an upload is, replaces whatever is at its address. */
function overwritesByRequest(args: Arguments): string | undefined {
  const urls = urlsOf(args)
  if (urls.length > 0 && urls.every(url => isDevServer(url) || HARMLESS_PUT.test(url))) return undefined
  const method = [...methodsOf(args), args.operands[0]?.value ?? ''].find(each => each.toUpperCase() === 'PUT')
  return (
    method ??
    (args.has('-T') && args.words[0]!.value === 'curl'
      ? '-T'
      : urls.find(url => args.has('-X', '-d') && overwrites(actionIn(url))))
  )
}

const exposesByRequest = (args: Arguments): string | undefined =>
  urlsOf(args).some(isDevServer) ? undefined : bodiesOf(args).find(text => MAKES_PUBLIC.test(text))

const forcesRef = (args: Arguments): string | false | undefined =>
  urlsOf(args).some(url => url.includes('/git/refs/')) && bodiesOf(args).find(text => /\bforce\W{1,4}true/.test(text))

/** A comment's text may say anything. */
const bodiesOf = (args: Arguments): string[] =>
  ['-d', '-F', '--json', '-body']
    .flatMap(name => args.valuesOf(name))
    .map(word => word.value)
    .filter(text => !/^(body|title|text)=/.test(text))

/** The mark of every HTTP client. */
export const REQUEST_HAZARD: Program['hazard'] = {
  forcePush: forcesRef,
  delete: deletesByRequest,
  expose: exposesByRequest,
  overwrite: overwritesByRequest,
}
