import type { CommandPart } from '../../parts.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'
import { isSecretName } from '../../secrets.ts'

/** `$TOKEN`, `${TOKEN}`, `${TOKEN:-none}` and `$env:TOKEN`, but not `${TOKEN:+set}` or `${#TOKEN}`. */
const WHOLE_VARIABLE = /\$(?:env:)?(\w+)|\$\{(?:env:)?(\w+)(?::?-[^}]{0,100})?\}/gi
/** `env | grep …`, `docker exec api printenv | sort | grep …` or `docker compose config | grep …`. */
const PIPES_ENVIRONMENT =
  /(^|\s)(env|printenv|compose config|docker inspect [^|]{1,200}?)(\s2>\S+)?\s?(\|\s?sort\s?)?\|[^|]*$/

/** A command that prints a variable which is named as a secret, and which the call didn't set itself. */
export function printsSecretVariable(part: CommandPart, source: string): Danger | undefined {
  const isSet = (name: string): boolean =>
    new RegExp(String.raw`\b${name}\s?=|\b(for|foreach|read)\b.{0,40}[\s$]${name}\b`).test(source)
  const name = variablesPrinted(part)
    .filter(isSecretName)
    .slice(0, 20)
    .find(each => part.invocation.identity.family === 'grep' || !isSet(each))
  return name ? { hazard: 'reveal', words: [name], target: `$${name}` } : undefined
}

export function variablesPrinted({ invocation, step }: CommandPart): string[] {
  const { identity, operands } = invocation
  switch (identity.family) {
    case 'echo':
    case 'printf':
    case 'write-output':
    case 'write-host':
      return operands
        .filter(word => word.kind === 'dynamic' && !word.value.includes('$('))
        .flatMap(word => [...word.value.matchAll(WHOLE_VARIABLE)].map(([, bare, braced]) => bare ?? braced!))
    case 'printenv':
      return operands.map(word => word.value)
    case 'get-childitem':
    case 'get-item':
    case 'get-content':
      return operands.flatMap(word => /^env:\W*(\w+)/i.exec(word.value)?.[1] ?? [])
    case 'grep': {
      const printsLines = !invocation.has('-c', '-q', '-o', '-v') && PIPES_ENVIRONMENT.test(step.pipeline ?? '')
      return (printsLines && operands[0]?.value.match(/\w+/g)) || []
    }
    default:
      return []
  }
}
