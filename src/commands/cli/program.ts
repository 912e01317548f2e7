import { Command } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { MESSAGES } from '../../messages/index.ts'
import { defineCheck } from './check.ts'
import { defineDump } from './dump.ts'
import { defineGrants } from './grants.ts'
import { defineImport } from './import.ts'
import { localeFor } from './locale.ts'
import { run, speaking } from './run.ts'
import { defineSessions } from './sessions.ts'
import { defineSuggest } from './suggest.ts'

/** Runs `dsh-grant-ledger`, and returns its exit code. */
export function main(args: string[]): Promise<number> {
  const locale = localeFor(args)
  const text = MESSAGES[locale].audit
  const { help } = text.cli
  const program = speaking(new Command(manifest.name), locale)
    .description(help.about)
    .version(manifest.version, '-V, --version', help.version)
    .helpCommand('help [command]', help.help)
  defineSessions(program.command('sessions'), text)
  defineDump(program.command('dump'), text)
  defineGrants(program.command('grants'), text)
  defineSuggest(program.command('suggest'), MESSAGES[locale])
  defineCheck(program.command('check'), MESSAGES[locale])
  defineImport(program.command('import'), locale)
  return run(program, args, locale)
}

/** Runs `dsh web --dump` with the arguments that follow it. */
export function dumpMain(args: string[]): Promise<number> {
  const locale = localeFor(args)
  return run(defineDump(speaking(new Command('dsh web --dump'), locale), MESSAGES[locale].audit), args, locale)
}
