import { literal } from '../../shell/steps.ts'
import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'
import { namesFile } from '../arguments.ts'

const VARIABLE = /\$\{[^{}]*\}|\$\([^()]*\)|\$\(\([^()]*\)\)|\$\w+/g
const BETWEEN_COMMANDS = ' \t\n;{}!,$~+0123456789IM'
const PLAIN_COMMANDS = '=dDgGhHlnNpPqQxzF'

export function inspectSed(args: Arguments): Finding {
  // BSD sed spells "no backup" as an empty word after -i.
  const operands = args.operands.filter(word => word.value !== '')
  const given = args.valuesOf('-e')
  const scripts = given.length > 0 || args.has('-f') ? given : operands.splice(0, 1)
  const source = scripts
    .map(word => (word.kind === 'dynamic' ? word.value.replace(VARIABLE, '1') : word.value))
    .join('\n')
  const written = args.has('-f') || source === '1' ? undefined : filesWritten(source)
  const writes = [...(args.has('-i') ? operands : []), ...(written ?? [])]
  return {
    changes: args.has('-i') || writes.length > 0,
    hidden: written ? undefined : scripts.map(word => word.value).join('\n'),
    reads: operands,
    writes,
  }
}

/** The files of a script's `w` commands, or undefined if it runs a command or can't be read. */
function filesWritten(script: string): Word[] | undefined {
  const files: Word[] = []
  let at = 0
  const skipPast = (delimiter: string | undefined): void => {
    while (at < script.length && script[at] !== delimiter) at += script[at] === '\\' ? 2 : 1
    at++
  }
  const takeUntil = (stops: string): string => {
    const from = at
    while (at < script.length && !stops.includes(script[at]!)) at++
    return script.slice(from, at)
  }
  const skipRegex = (delimiter: string | undefined): void => {
    while (at < script.length && script[at] !== delimiter) {
      const char = script[at++]
      if (char === '\\') at++
      else if (char === '[') at += 1 + Math.max(0, script.slice(at + 1, at + 200).indexOf(']'))
    }
    at++
  }

  while (at < script.length) {
    const command = script[at++]!
    if (BETWEEN_COMMANDS.includes(command) || PLAIN_COMMANDS.includes(command)) continue
    if (command === '/') skipRegex('/')
    else if (command === '\\') skipRegex(script[at++])
    else if (command === 's' || command === 'y') {
      const delimiter = script[at++]
      if (command === 's') skipRegex(delimiter)
      else skipPast(delimiter)
      skipPast(delimiter)
      if (takeUntil(';\n}w#').includes('e')) return undefined
    } else if (command === 'w' || command === 'W') files.push(literal(takeUntil('\n').trim()))
    else if ('aicrR#'.includes(command)) skipPast('\n')
    else if (':btT'.includes(command)) takeUntil(';\n')
    else return undefined
  }
  return files.filter(namesFile)
}
