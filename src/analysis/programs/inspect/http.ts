import { literal } from '../../shell/steps.ts'
import { namesFile, writes } from '../arguments.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

const SAFE_METHOD = /^(GET|HEAD|OPTIONS)$/i
/** `query={ … }` or `query=query Name { … }`, with no mutation further on. */
const GRAPHQL_QUERY = /^query=\s*(query\b|\{)(?![^]*\bmutation\b)/

export const isDelete = (method: string): boolean => method.toUpperCase() === 'DELETE'

export const methodsOf = (args: Arguments): string[] =>
  ['-X', '-method', '--method'].flatMap(name => args.valuesOf(name)).map(word => word.value)

/** A request reads if its method does. A body makes it a POST, unless the method is given. */
export function inspectRequest(args: Arguments): Finding {
  const methods = methodsOf(args)
  const hasBody = args.has('-d', '-F', '--json', '--input', '-body', '-form')
  const query = args.valuesOf('-F').find(word => word.value.startsWith('query='))
  const isQuery = args.operands[0]?.value === 'graphql' && GRAPHQL_QUERY.test(query?.value ?? '')
  // Each request after a `--next` has options of its own.
  const posts = hasBody && (args.has('--next') || (methods.length === 0 && !args.has('-G')))
  const sends = posts || methods.some(method => !SAFE_METHOD.test(method))
  const reads = args.flags.flatMap(
    ({ value }) =>
      /(?:^|=)@(.+)/
        .exec(value?.value ?? '')
        ?.slice(1)
        .map(literal) ?? [],
  )
  return { changes: sends && !isQuery ? true : undefined, reads, explicit: methods.filter(isDelete) }
}

/** wget saves what it fetches, unless `-O` sends it to a stream. */
export function inspectWget(args: Arguments): Finding | undefined {
  const streams = args.valuesOf('-O').some(word => !namesFile(word))
  return streams ? { changes: args.flags.some(writes) } : undefined
}
