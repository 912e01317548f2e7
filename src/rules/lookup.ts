/** A pattern's literal start or end. Text must have it there to match. */
function affixOf(pattern: string): string {
  const first = pattern.indexOf('*')
  if (first < 0) return pattern
  const [prefix, suffix] = [pattern.slice(0, first), pattern.slice(pattern.lastIndexOf('*') + 1)]
  return prefix.length >= suffix.length ? `${prefix}*` : `*${suffix}`
}

/**
 * Finds the few items that may match some text, in a time that doesn't grow with their number. Each item
 * is filed under the rarest of its keys, which are words that whatever it matches must contain.
 */
export class Lookup<Item> {
  readonly items: Item[] = []
  private shelves = new Map<string, Item[]>()
  private prefixLengths = new Set<number>()
  private suffixLengths = new Set<number>()

  /** A key may hold `*`. */
  add(keys: string[], item: Item): void {
    let rarest = '*'
    let fewest = Infinity
    for (const key of keys) {
      const affix = affixOf(key.toLowerCase())
      const count = affix === '*' ? Infinity : (this.shelves.get(affix)?.length ?? 0)
      // Later keys are the more specific: `push` rather than `git`.
      if (count <= fewest) [rarest, fewest] = [affix, count]
    }
    if (rarest.endsWith('*')) this.prefixLengths.add(rarest.length - 1)
    else if (rarest.startsWith('*')) this.suffixLengths.add(rarest.length - 1)
    const shelf = this.shelves.get(rarest)
    if (shelf) shelf.push(item)
    else this.shelves.set(rarest, [item])
    this.items.push(item)
  }

  get size(): number {
    return this.items.length
  }

  find(words: readonly string[]): Item[] {
    const items: Item[] = []
    if (this.size === 0) return items
    let seen: Set<Item[]> | undefined
    const take = (key: string): void => {
      const shelf = this.shelves.get(key)
      if (!shelf || seen?.has(shelf)) return
      seen = (seen ?? new Set()).add(shelf)
      for (const item of shelf) items.push(item)
    }
    for (const spelling of words) {
      const word = spelling.toLowerCase()
      take(word)
      for (const length of this.prefixLengths) take(`${word.slice(0, length)}*`)
      for (const length of this.suffixLengths) take(`*${word.slice(-length)}`)
    }
    return items
  }
}
