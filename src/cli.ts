#!/usr/bin/env node
import { Command } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { defineCheck } from './audit/cli/check.ts'
import { defineDump } from './audit/cli/dump.ts'
import { run } from './audit/cli/run.ts'

const program = new Command(manifest.name).description(manifest.description).version(manifest.version)
defineDump(program.command('dump'))
defineCheck(program.command('check'))
process.exitCode = await run(program, process.argv.slice(2))
