import { promisify } from 'node:util'
import type { Screen } from '../../audit/render.ts'
import { printable } from '../../printable.ts'

const write: (text: string) => Promise<void> = promisify(process.stdout.write.bind(process.stdout))

/** Work that ends sooner shows no progress. */
const QUIET_MS = 500
let showsProgress = false

/** Resolves once the text is written, so a slow reader holds the work up instead of filling memory. */
export async function print(text: string): Promise<void> {
  if (text === '') return
  if (process.stdout.isTTY) clearProgress()
  await write(text)
}

export function printLines(lines: string[]): Promise<void> {
  return print(lines.map(line => `${line}\n`).join(''))
}

export function warn(...lines: string[]): void {
  clearProgress()
  for (const line of lines) process.stderr.write(`${printable(line)}\n`)
}

/** One line on a terminal, which the next output takes the place of. */
export function showProgress(line: string): void {
  if (!process.stderr.isTTY || performance.now() < QUIET_MS) return
  process.stderr.write(`\r${line}`)
  process.stderr.clearLine(1)
  showsProgress = true
}

export function clearProgress(): void {
  if (!showsProgress) return
  process.stderr.cursorTo(0)
  process.stderr.clearLine(1)
  showsProgress = false
}

export function screen(): Screen {
  const { stdout } = process
  return stdout.isTTY ? { width: stdout.columns || undefined, colour: stdout.hasColors() } : {}
}
