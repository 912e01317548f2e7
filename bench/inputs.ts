import { readFileSync } from 'node:fs'
import { bash, read, tool, write } from '../test/integration/scripted.ts'

const CASES = readFileSync(new URL('../test/fixtures/cases/commands.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(line => JSON.parse(line))

/** A call that starts git or shows a card costs what those cost, so it is left to `risk.ts`. */
const NEEDS_MORE =
  /\b(rm|mv|clean|checkout|reset|restore|stash|branch -D|delete|apply|patch|sudo|vacuum|publish|Remove-Item|ri)\b/i

export const commandsOf = (shell: string): string[] =>
  CASES.filter(each => each.shell === shell && !NEEDS_MORE.test(each.command)).map(each => each.command)

const COMMANDS = commandsOf('bash')

/** Half shell commands and half file tools. No two are the same text, so that no cache could help. */
export function variedCall(index: number) {
  if (index % 2 === 0) return bash(`${COMMANDS[((index * 37) / 2) % COMMANDS.length]}\n# ${index}`)
  return (index % 4 === 1 ? read : write)(`src/part${index % 23}/file${index}.ts`)
}

export const pwshCall = (command: string) => tool('pwsh', { command })

/** Rules of every kind, on programs and folders that the calls use, which match none of them. */
export function rules(count: number, label: string): string[] {
  const kinds = [
    (n: string) => `bash(git ${n} *)`,
    (n: string) => `bash(npm run ${n} *)`,
    (n: string) => `bash(./${n}.sh *)`,
    (n: string) => `write(src/${n}/**)`,
    (n: string) => `read(*.${n})`,
    (n: string) => `mcp__${n}__*`,
  ]
  return Array.from({ length: count }, (_, index) => kinds[index % kinds.length]!(`${label}${index}`))
}
