import { literal } from '../../shell/steps.ts'
import { namesFile, writes } from '../effect.ts'
import type { Invocation } from '../invocation.ts'
import type { Finding } from '../program.ts'

const SAFE_METHOD = /^(GET|HEAD|OPTIONS)$/i

/** A request reads if its method does. A body makes it a POST, unless the method is given. */
export function inspectRequest(invocation: Invocation): Finding {
  const method = [...invocation.valuesOf('-X'), ...invocation.valuesOf('-method')].at(-1)?.value
  const hasBody = invocation.has('-d', '-F', '--json', '--input', '-body', '-form')
  const query = invocation.valuesOf('-F').find(word => word.value.startsWith('query='))
  const isQuery =
    invocation.operands[0]?.value === 'graphql' && query?.kind === 'literal' && !/mutation|^query=@/.test(query.value)
  const sends = method === undefined ? hasBody && !invocation.has('-G') : !SAFE_METHOD.test(method)
  const reads = invocation.flags.flatMap(
    ({ value }) =>
      /(?:^|=)@(.+)/
        .exec(value?.value ?? '')
        ?.slice(1)
        .map(literal) ?? [],
  )
  return { changes: sends && !isQuery ? true : undefined, reads }
}

/** wget saves what it fetches, unless `-O` sends it to a stream. */
export function inspectWget(invocation: Invocation): Finding | undefined {
  const streams = invocation.valuesOf('-O').some(word => !namesFile(word))
  return streams ? { changes: invocation.flags.some(writes) } : undefined
}
