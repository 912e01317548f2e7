import { Command } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { defineCheck } from './check.ts'
import { defineDump } from './dump.ts'
import { run } from './run.ts'

export function main(args: string[]): Promise<number> {
  const program = new Command(manifest.name).description(manifest.description).version(manifest.version)
  defineDump(program.command('dump'))
  defineCheck(program.command('check'))
  return run(program, args)
}
