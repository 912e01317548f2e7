import { LIMITS } from '../limits.ts'
import { isSecretName } from '../secrets.ts'
import type { Place } from '../types.ts'
import { literal } from './steps.ts'
import type { Word } from './steps.ts'

const REFERENCE =
  /\$(?:env:)?(\w+)|\$\{(?:env:)?(\w+)(?::?[-?][^${}]*|\[[@*]\])?\}|\$\((pwd|git rev-parse --show-toplevel)\)/i
const UNRESOLVED = /[$`]|^[<>(]/

/** Every value that a script gives to each of its variables. Branches aren't followed, so any of them may hold. */
export class Variables {
  private values: Map<string, Word[]> | undefined
  private place: Place

  constructor(place: Place) {
    this.place = place
  }

  assign(name: string, values: Word[], directory: string): void {
    // A secret's value must never find its way into a pattern.
    if (isSecretName(name)) return
    const all = [...(this.values?.get(name) ?? []), ...values.flatMap(value => this.expand(value, directory))]
    this.values ??= new Map()
    this.values.set(name, all.length > LIMITS.expansions ? [{ value: '$(…)', kind: 'dynamic' }] : all)
  }

  /** The values that a word may take. One that stays `dynamic` depends on something outside the script. */
  expand(word: Word, directory: string): Word[] {
    if (word.kind !== 'dynamic' || word.value.length > LIMITS.pathLength) return [word]
    const reference = REFERENCE.exec(word.value)
    const values = reference && this.valuesOf(reference[1] ?? reference[2] ?? reference[3]!, directory)
    if (!reference || !values) return [word]
    const before = word.value.slice(0, reference.index)
    const endings = this.expand(classify(word.value.slice(reference.index + reference[0].length)), directory)
    if (values.length * endings.length > LIMITS.expansions) return [word]
    return values.flatMap(value => endings.map(ending => classify(before + value.value + ending.value)))
  }

  private valuesOf(name: string, directory: string): Word[] | undefined {
    const assigned = this.values?.get(name)
    if (assigned) return assigned
    switch (name.toUpperCase()) {
      case 'HOME':
      case 'USERPROFILE':
        return [literal(this.place.home)]
      case 'DSH_HOME':
        return [literal(this.place.dshHome)]
      case 'PWD':
        return [literal(directory)]
      case 'GIT REV-PARSE --SHOW-TOPLEVEL':
        return [literal(directory.startsWith(this.place.workspace) ? this.place.workspace : directory)]
      default:
        return undefined
    }
  }
}

function classify(value: string): Word {
  return { value, kind: UNRESOLVED.test(value) ? 'dynamic' : /[*?]/.test(value) ? 'glob' : 'literal' }
}
