import type { Analysis } from '../../facts.ts'
import type { CommandPart } from '../../parts.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'
import { isSecretName } from '../../secrets.ts'

/** `$TOKEN`, `${TOKEN}`, `${TOKEN:-none}` and `$env:TOKEN`, but not `${TOKEN:+set}` or `${#TOKEN}`. */
const WHOLE_VARIABLE = /\$(?:env:)?(\w+)|\$\{(?:env:)?(\w+)(?::?-[^}]{0,100})?\}/gi
/** `env | grep …`, `docker exec api printenv | sort | grep …` or `docker compose config | grep …`. */
const PIPES_ENVIRONMENT =
  /(^|\s)(env|printenv|compose config|docker inspect [^|]{1,200}?)(\s2>\S+)?\s?(\|\s?sort\s?)?\|[^|]*$/

/** `console.log('key:', process.env.KEY)`, `print(os.environ['KEY'])`, or the whole of the code, as for `node -p`. */
const PRINTED_BY_CODE =
  /(?:^|(?:print|console\.\w+)\((?:["'][^"'\n]{0,100}["'], ?)?)(?:process\.env\.|os\.(?:environ(?:\[|\.get\()|getenv\()["'])(\w+)(?:["'][\])])?(?=[,)]|$)/g
/** A PowerShell statement that is only a value, which prints it: `$a`, `$env:A`, `$a.b`, `$a[0]` or `"is $a"`. */
const BARE_VALUE =
  /(?<=(?:^|[;\n{])[ \t]{0,40})(?:(\$[\w:]+)(?:\.(?!(?:Length|Count|Keys|Name)\b)\w+|\[[^\]]{1,40}\])*|"([^"\n]{1,500})")(?=\s{0,40}(?:[;\n}]|$))/gi

/** A variable's name in that, or in its `$($a.b)`, but not in `$($a.Length)` or `$([bool]$a)`. */
const IN_VALUE = /(?<=(?<![(\]])\$)(env:)?\w+|(?<=\$\(\$)(env:)?\w+(?=(\.(?!(Length|Count|Keys)\b)\w+)*\))/gi

/** A command that prints a variable which is named as a secret. */
export const printsSecretVariable = (part: CommandPart, source: string): Danger | undefined =>
  secretAmong(variablesPrinted(part), part.invocation.identity.family === 'grep' ? '' : source)

/** The same for PowerShell's `$env:TOKEN` on its own. */
export function showsSecretVariable(analysis: Analysis): Danger | undefined {
  const names = bareVariables(analysis).flatMap(name => /^env:(.*)/i.exec(name)?.[1] ?? [])
  return secretAmong(names, analysis.source ?? '')
}

/** The variables that PowerShell prints with no command. */
export function bareVariables({ shell, source = '' }: Analysis): string[] {
  if (shell !== 'pwsh') return []
  return [...source.matchAll(BARE_VALUE)].flatMap(([, bare, text]) => (bare ?? text!).match(IN_VALUE) ?? [])
}

/** It leaves out those that the call sets itself. */
function secretAmong(names: string[], source: string): Danger | undefined {
  const isSet = (name: string): boolean =>
    new RegExp(String.raw`\b${name}\s?=|\b(for|foreach|read)\b.{0,40}[\s$]${name}\b`).test(source)
  const name = names
    .filter(isSecretName)
    .slice(0, 20)
    .find(each => !isSet(each))
  return name ? { hazard: 'reveal', words: [name], target: `$${name}` } : undefined
}

export function variablesPrinted({ invocation, step, hidden }: CommandPart): string[] {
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
    case 'declare':
    case 'typeset':
      return invocation.has('-p') ? operands.map(word => word.value) : []
    case 'get-childitem':
    case 'get-item':
    case 'get-content':
      return operands.flatMap(word => /^env:\W*(\w+)/i.exec(word.value)?.[1] ?? [])
    case 'grep': {
      const printsLines = !invocation.has('-c', '-q', '-o', '-v') && PIPES_ENVIRONMENT.test(step.pipeline ?? '')
      return (printsLines && operands[0]?.value.match(/\w+/g)) || []
    }
    default:
      return hidden ? Array.from(hidden.matchAll(PRINTED_BY_CODE), ([, name]) => name!) : []
  }
}
