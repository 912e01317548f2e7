import type { Word } from '../shell/steps.ts'
import { matchesWildcard } from '../wildcard.ts'

/** Undefined when it depends on what we don't look at, such as a file's age. */
type Truth = boolean | undefined

interface Visit {
  path: string
  depth: number
  isFolder: boolean
  picked?: boolean
  pruned?: boolean
}

/** `sure`: every test before it is known to lead here. */
type Test = (visit: Visit, sure: boolean) => Truth

const ACTION = /^-(delete|exec(dir)?|ok(dir)?|print[0f]?|ls)$/
const NO_VALUE = /^-(depth|xdev|mount|follow|noleaf|daystart|true|readable|writable|executable|nouser|nogroup|quit)$/

/** A `find` command's expression, to tell which files it may act on. */
export class Find {
  readonly roots: Word[] = []
  private words: string[]
  private test: Test
  private depths = { '-mindepth': 0, '-maxdepth': Infinity }
  private hasAction = false

  constructor(words: Word[]) {
    const rest = words.slice(1).filter(word => !/^-[HLPEXsx]$/.test(word.value))
    while (rest[0] && !/^[-(!]/.test(rest[0].value)) this.roots.push(rest.shift()!)
    this.words = rest.map(word => word.value)
    this.test = this.either()
  }

  /** Whether it picks a non-empty file below a root, or with `withFolders` a folder that holds it. */
  picks(root: string, relative: string, withFolders: boolean): boolean {
    const names = [root.replace(/\/+$/, ''), ...relative.split('/').filter(Boolean)]
    for (let depth = this.depths['-mindepth']; depth < names.length && depth <= this.depths['-maxdepth']; depth++) {
      const visit: Visit = { path: names.slice(0, depth + 1).join('/'), depth, isFolder: depth < names.length - 1 }
      const truth = this.test(visit, true)
      if ((this.hasAction ? visit.picked : truth !== false) && (withFolders || !visit.isFolder)) return true
      if (visit.pruned) break
    }
    return false
  }

  private either(): Test {
    const first = this.both()
    if (!this.take('-o', '-or', ',')) return first
    const rest = this.either()
    return not(and(not(first), not(rest)))
  }

  private both(): Test {
    this.take('-a', '-and')
    if (this.words.length === 0 || ['-o', '-or', ',', ')'].includes(this.words[0]!)) return () => true
    return and(this.single(), this.both())
  }

  private single(): Test {
    if (this.take('!', '-not')) return not(this.single())
    if (!this.take('(')) return this.primary(this.words.shift() ?? '')
    const inner = this.either()
    this.take(')')
    return inner
  }

  private primary(name: string): Test {
    if (ACTION.test(name)) return this.action(name)
    if (NO_VALUE.test(name)) return () => name === '-depth' || undefined
    if (name === '-empty') return () => false
    if (name === '-prune') return (visit, sure) => (visit.pruned ||= sure) || true
    const value = this.words.shift() ?? ''
    if (name === '-mindepth' || name === '-maxdepth') {
      if (/^\d+$/.test(value)) this.depths[name] = Number(value)
      return () => true
    }
    if (name === '-type') return ({ isFolder }) => value.includes(isFolder ? 'd' : 'f')
    if (!/^-i?(name|path|wholename)$/.test(name)) return () => undefined
    const fold = (text: string): string => (name.startsWith('-i') ? text.toLowerCase() : text)
    // `?`, `[ab]` and `$x` are widened to a star, so that only a miss is certain.
    const pattern = fold(value.replace(/\?|\[.*\]|\$.*/g, '*'))
    return ({ path }) => {
      const text = /^-i?name$/.test(name) ? path.slice(path.lastIndexOf('/') + 1) : path
      return matchesWildcard(pattern, fold(text)) && (pattern === fold(value) || undefined)
    }
  }

  private action(name: string): Test {
    this.hasAction = true
    const runs = /^-(exec|ok)/.test(name)
    if (runs) while (this.words.length > 0 && !this.take(';', '+')) this.words.shift()
    if (name === '-printf') this.words.shift()
    return visit => {
      visit.picked = true
      return !runs || undefined
    }
  }

  private take(...words: string[]): boolean {
    return words.includes(this.words[0] ?? '') && this.words.shift() !== undefined
  }
}

const not =
  (test: Test): Test =>
  (visit, sure) => {
    const truth = test(visit, sure)
    return truth === undefined ? undefined : !truth
  }

const and =
  (first: Test, second: Test): Test =>
  (visit, sure) => {
    const truth = first(visit, sure)
    if (truth === false) return false
    const next = second(visit, sure && truth === true)
    return next === false ? false : truth && next
  }
