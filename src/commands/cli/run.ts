import { CommanderError, type Command } from 'commander'
import { MESSAGES, type Locale } from '../../messages/index.ts'
import { messageOf } from '../../mistake.ts'
import { clearProgress, warn } from './terminal.ts'

/** Ends a command that has said all that it has to say with exit code 1. */
export class Failure extends Error {}

/** Gives a program, and the commands that are then added to it, their help and errors in the user's language. */
export function speaking(program: Command, locale: Locale): Command {
  const { help } = MESSAGES[locale].audit.cli
  return program
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .configureHelp({ styleTitle: help.title })
    .helpOption('-h, --help', help.help)
}

/** Runs a command line, and returns its exit code. */
export async function run(program: Command, args: string[], locale: Locale): Promise<number> {
  const text = MESSAGES[locale].audit.cli
  // A failed write is handled where `print` rejects.
  process.stdout.on('error', () => {})
  try {
    await program.parseAsync(args, { from: 'user' })
    return 0
  } catch (error) {
    const { code, message, hints = [] } = error as NodeJS.ErrnoException & { hints?: string[] }
    if (code === 'EPIPE') return 0
    if (error instanceof Failure) warn(message)
    else if (!(error instanceof CommanderError)) warn(text.error(messageOf(error, locale)), ...hints)
    else if (message.startsWith('error: '))
      warn(text.error(text.misuse(error.code, message.slice('error: '.length))), ...hints)
    return error instanceof CommanderError ? error.exitCode : 1
  } finally {
    clearProgress()
  }
}
