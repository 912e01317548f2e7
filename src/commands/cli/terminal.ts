import { promisify } from 'node:util'
import { printable } from '../../printable.ts'
import type { Screen } from '../../audit/render.ts'

/** Resolves once the text is written, so a slow reader holds the work up instead of filling memory. */
export const print: (text: string) => Promise<void> = promisify(process.stdout.write.bind(process.stdout))

export function printLines(lines: string[]): Promise<void> {
  return print(`${lines.join('\n')}\n`)
}

export function warn(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`)
}

export function screen(): Screen {
  const { stdout } = process
  return stdout.isTTY ? { width: stdout.columns || undefined, colour: stdout.hasColors() } : {}
}
