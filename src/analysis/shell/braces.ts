import { LIMITS } from '../limits.ts'

const INNERMOST_LIST = /(?<!\$)\{([^{},]*,[^{}]*)\}/

/** Expands `a.{js,ts}`. Ranges stay as they are, since they only name more files of one kind. */
export function expandBraces(text: string): string[] {
  const expanded = new Set<string>()
  const pending = [text]
  for (let work = 0; pending.length > 0; work++) {
    const next = pending.pop()!
    if (work > LIMITS.expansions * 4 || next.length > LIMITS.pathLength) throw new RangeError('Too many braces')
    const list = INNERMOST_LIST.exec(next)
    if (!list) expanded.add(next)
    else {
      const [before, after] = [next.slice(0, list.index), next.slice(list.index + list[0].length)]
      for (const item of list[1]!.split(',').reverse()) pending.push(before + item + after)
    }
  }
  return [...expanded]
}
