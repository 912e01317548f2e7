// Prints each cost as a ratio of two times from this one run. `npm run bench -- calls` runs one group.
import { cpus } from 'node:os'
import type { Figure } from './measure.ts'

const GROUPS: Record<string, () => Promise<Figure[]>> = {
  calls: async () => (await import('./calls.ts')).benchCalls(),
  host: async () => (await import('./host.ts')).benchHost(),
  risk: async () => (await import('./risk-lookup.ts')).benchRiskLookup(),
  audit: async () => (await import('./audit.ts')).benchAudit(),
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS)
const unknown = chosen.find(name => !(name in GROUPS))
if (unknown) throw new Error(`no group "${unknown}"; the groups are ${Object.keys(GROUPS).join(', ')}`)

console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}.`)
console.log(
  'Both sides take turns on the same inputs; each figure is the median ratio. docs/figures.md has the method.\n',
)
console.log('| What | Ratio | Target | Times |\n| --- | --- | --- | --- |')
for (const name of chosen) {
  for (const { what, ratio, target, detail } of await GROUPS[name]!()) {
    console.log(`| ${what} | ${ratio.toFixed(2)}x | ${target ?? ''} | ${detail} |`)
  }
}
