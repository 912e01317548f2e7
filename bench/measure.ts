export interface Figure {
  what: string
  ratio: number
  target?: string
  detail: string
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export const shown = (ms: number) => (ms < 1 ? `${(ms * 1000).toFixed(0)} µs` : `${ms.toFixed(ms < 10 ? 2 : 0)} ms`)

type Side = (round: number) => Promise<number>

/**
 * Each side returns its time for one round. They take turns going first, so that drift hits both alike, and the figure
 * is the median of the rounds' ratios. The first fifth of the rounds warm up.
 */
export async function compare(
  what: string,
  target: string | undefined,
  rounds: number,
  measured: Side,
  baseline: Side,
): Promise<Figure> {
  const pairs: [number, number][] = []
  for (let round = 0; round < rounds; round++) {
    const early = round % 2 === 0 ? await baseline(round) : undefined
    pairs.push([await measured(round), early ?? (await baseline(round))])
  }
  const kept = pairs.slice(Math.floor(rounds / 5))
  const times = [0, 1].map(side => shown(median(kept.map(pair => pair[side]!))))
  return { what, target, ratio: median(kept.map(([a, b]) => a / b)), detail: times.join(' against ') }
}
