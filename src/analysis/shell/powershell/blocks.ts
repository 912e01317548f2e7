import type { Step } from '../steps.ts'
import type { Span } from './scan.ts'

/** Steps, with their place in the source. */
export interface Placed extends Span {
  steps: Step[]
  /** The operator that joins it to what comes before. */
  after?: '|' | '&&' | '||'
}

/** A stretch of the source, such as a loop's body, and what it makes of the steps inside it. */
export interface Block extends Span {
  wrap(steps: Step[]): Step[]
}

/** Puts what the scanner and the grammar found apart into one tree. */
export function nest(placed: Placed[], blocks: Block[]): Step[] {
  const done: Placed[] = []
  // By their ends, so that what is inside a block comes before it.
  for (const item of [...placed, ...blocks].sort((left, right) => left.to - right.to || right.from - left.from)) {
    if ('steps' in item) done.push(item)
    else {
      const inside = done.splice(done.findLastIndex(each => each.from < item.from) + 1)
      done.push({ from: item.from, to: item.to, steps: item.wrap(joined(inside)) })
    }
  }
  return joined(done)
}

function joined(placed: Placed[]): Step[] {
  const statements: { operator?: '&&' | '||'; stages: Step[][] }[][] = []
  for (const { steps, after } of placed) {
    const statement = after && statements.at(-1)
    if (!statement) statements.push([{ stages: [steps] }])
    else if (after === '|') statement.at(-1)!.stages.push(steps)
    else statement.push({ operator: after, stages: [steps] })
  }
  return statements.flatMap(statement => {
    const links = statement.map(({ stages }): Step[] => (stages.length > 1 ? [{ type: 'pipe', stages }] : stages[0]!))
    return links.length > 1
      ? { type: 'chain', links, operators: statement.flatMap(link => link.operator ?? []) }
      : links[0]!
  })
}
