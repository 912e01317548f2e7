import { real, resolve, slashed } from '../analysis/paths.ts'
import type { Place } from '../analysis/types.ts'
import { foldersOf } from './folders.ts'
import { hasRules, type RuleSet } from './sets.ts'

type Links = NonNullable<Place['links']>

interface Answer {
  links: Links
  time: number
}

/** How long an answer is kept, in milliseconds. Without that, each call would look at every rule's folder. */
const FRESH_FOR = 1000

const answers = new WeakMap<RuleSet, Map<string, Answer>>()

/** Looks up which of the folders that rules name are links. It is all that rules need of the disk. */
export function withLinks(place: Place, sets: RuleSet[]): Place {
  const links = [...sets, ...sets.map(set => set.denials)].filter(hasRules).flatMap(set => linksOf(set, place))
  return links.length > 0 ? { ...place, links } : place
}

function linksOf(set: RuleSet, place: Place): Links {
  const byWorkspace = answers.get(set) ?? new Map<string, Answer>()
  let answer = byWorkspace.get(place.workspace)
  if (!answer || performance.now() - answer.time > FRESH_FOR) {
    answer = { links: lookUp(set, place), time: performance.now() }
    answers.set(set, byWorkspace.set(place.workspace, answer))
  }
  return answer.links
}

function lookUp({ paths, rules }: RuleSet, place: Place): Links {
  const here = slashed(place.workspace, place)
  const site = { place, start: { path: here, known: true } }
  const folders = new Set([
    // A card's grant was made from real paths.
    ...paths.items.flatMap(rule => (rule.pattern.base && !rule.grant?.callId ? foldersOf(rule, site) : [])),
    ...rules.flatMap(({ workspace }) => (workspace === undefined ? [] : resolve(here, workspace, place))),
  ])
  return [...folders].map(path => ({ path, real: real(path, place) })).filter(link => link.real !== link.path)
}
