import { NoMeaning } from './command-pattern.ts'
import { parseRule } from './parse.ts'
import type { Rule } from './rule.ts'
import type { RuleSource, Stance } from './types.ts'

/** An allow rule that can mean nothing here. */
export interface Skipped {
  text: string
  why: NoMeaning
}

export interface Listed {
  rules: Rule[]
  skipped: Skipped[]
}

/** JSON has no comments, so Claude Code's lists hold strings such as `// Git` and `# Tests`. */
export const isComment = (text: string): boolean => /^\s*(#|\/\/\s)/.test(text)

/** `Read(!.env.example)` takes a path out of the rules above it, as in a .gitignore. */
const NEGATION = /^((?:Read|Edit|Write)\()!(?=.)/

/** Adds one item of a list to what the items above it gave. Throws a `Mistake` that names it. */
export function addItem({ rules, skipped }: Listed, source: RuleSource, stance: Stance): void {
  if (typeof source === 'string' && isComment(source)) return
  if (typeof source === 'string' && stance === 'forbid' && NEGATION.test(source)) {
    const exception = parseRule(source.replace(NEGATION, '$1'), 'allow')
    for (const rule of rules) if (rule.tool === exception.tool) (rule.except ??= []).push(exception)
    return
  }
  try {
    rules.push(parseRule(source, stance))
  } catch (error) {
    if (stance === 'forbid' || !(error instanceof NoMeaning)) throw error
    skipped.push({ text: source as string, why: error })
  }
}
