import { CommanderError, type Command } from 'commander'
import { warn } from './terminal.ts'

/** Runs a command line, and returns its exit code. */
export async function run(program: Command, args: string[]): Promise<number> {
  for (const command of [program, ...program.commands]) {
    command.exitOverride().configureOutput({ outputError: text => warn(text.trim().replaceAll('\n', ' ')) })
  }
  // A failed write is handled where `print` rejects.
  process.stdout.on('error', () => {})
  try {
    await program.parseAsync(args, { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode
    const { code, message, hints = [] } = error as NodeJS.ErrnoException & { hints?: string[] }
    if (code === 'EPIPE') return 0
    warn(`error: ${message}`, ...hints)
    return 1
  }
}
