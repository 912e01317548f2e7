#!/usr/bin/env node
import * as zlib from 'node:zlib'

// Checked before the rest is loaded, which an old Node would answer with a stack trace.
if ('zstdDecompressSync' in zlib) {
  const { main } = await import('./commands/cli/program.ts')
  process.exitCode = await main(process.argv.slice(2))
} else {
  console.error(`error: dsh-grant-ledger needs Node 22.19 or 24+, and this is ${process.version}`)
  process.exitCode = 1
}
