import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { expect, test } from 'vitest'

const SOURCE = join(import.meta.dirname, '../../src')

/** The folders whose code each folder may run. `dsh` is dsh's packages, `node` is Node's own modules. */
const MAY_IMPORT = {
  policy: ['node'],
  ledger: ['policy'],
  projection: ['ledger'],
  host: ['ledger', 'dsh', 'node'],
  store: ['policy', 'ledger', 'projection', 'host', 'node'],
  gate: ['policy', 'ledger', 'projection', 'host', 'store', 'printable.ts', 'node'],
  audit: ['policy', 'ledger', 'projection', 'host', 'store', 'config.ts', 'printable.ts', 'node'],
  client: ['dsh'],
}

/** Types may also come from these. */
const MAY_NAME = { host: ['policy'], store: ['dsh'], gate: ['dsh'], audit: ['dsh'], client: ['ledger', 'audit'] }

function importsOf(file) {
  const statements = readFileSync(file, 'utf8').matchAll(
    /(?:^(?:import|export) (type )?(?:[^']*? from )?|\bimport\()'([^']+)'/gm,
  )
  return [...statements].flatMap(([, typeOnly, target]) => {
    if (target.startsWith('.')) return { typeOnly, folder: relative(SOURCE, join(dirname(file), target)).split(sep)[0] }
    if (target.startsWith('@deepseek-ai/')) return { typeOnly, folder: 'dsh' }
    return target.startsWith('node:') ? { typeOnly, folder: 'node' } : []
  })
}

const folders = readdirSync(SOURCE, { withFileTypes: true })
  .filter(entry => entry.isDirectory())
  .map(entry => entry.name)

test.for(folders)('src/%s imports only what it may', folder => {
  const files = readdirSync(join(SOURCE, folder), { recursive: true }).filter(file => /\.tsx?$/.test(file))
  const imports = files.flatMap(file => importsOf(join(SOURCE, folder, file)).map(found => ({ file, ...found })))
  const isAllowed = ({ folder: target, typeOnly }) =>
    [folder, '..', ...MAY_IMPORT[folder], ...(typeOnly ? (MAY_NAME[folder] ?? []) : [])].includes(target)
  expect(imports.length).toBeGreaterThan(0)
  expect(imports.filter(found => !isAllowed(found))).toEqual([])
})
