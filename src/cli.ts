#!/usr/bin/env node
import * as modules from 'node:module'
import { setFlagsFromString } from 'node:v8'
import * as zlib from 'node:zlib'

// Checked before the rest is loaded, which an old Node would answer with a stack trace.
if ('zstdDecompressSync' in zlib) {
  modules.enableCompileCache()
  const { main } = await import('./commands/cli/program.ts')
  // On a long run V8 would grow its space for new objects to 130 MB, which a stream of rows gains nothing from.
  setFlagsFromString('--semi-space-growth-factor=1')
  process.exitCode = await main(process.argv.slice(2))
} else {
  console.error(`error: dsh-grant-ledger needs Node 22.19 or 24+, and this is ${process.version}`)
  process.exitCode = 1
}
