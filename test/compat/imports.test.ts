import { globSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { expect, test } from 'vitest'

const SOURCE = join(import.meta.dirname, '../../src')

/** The folders whose code each folder may run. `dsh` is dsh's packages, `node` is Node's own modules. */
const BELOW_THE_EDGE = ['messages', 'analysis', 'rules', 'ledger', 'projection', 'host', 'store', 'node']
const MAY_IMPORT = {
  messages: [],
  analysis: ['messages', 'node'],
  rules: ['messages', 'analysis', 'node'],
  ledger: ['analysis', 'rules'],
  projection: ['ledger'],
  host: ['messages', 'analysis', 'ledger', 'dsh', 'node'],
  store: BELOW_THE_EDGE,
  gate: BELOW_THE_EDGE,
  audit: BELOW_THE_EDGE,
  commands: [...BELOW_THE_EDGE, 'audit', 'gate'],
  client: ['messages', 'dsh'],
}

/** Types may also come from these. */
const MAY_NAME = {
  messages: ['analysis', 'rules', 'ledger'],
  store: ['dsh'],
  gate: ['dsh'],
  audit: ['dsh'],
  commands: ['dsh'],
  client: ['analysis', 'ledger', 'audit', 'commands'],
}

function importsOf(file) {
  const statements = readFileSync(file, 'utf8').matchAll(
    /(?:^(?:import|export) (type )?(?:[^']*? from )?|\bimport\()'([^']+)'/gm,
  )
  return [...statements].flatMap(([, typeOnly, target]) => {
    const path = join(dirname(file), target)
    if (target.startsWith('.')) return { typeOnly, path, folder: relative(SOURCE, path).split(sep)[0] }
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
  // The files at the top of src/ belong to no folder.
  const isAllowed = ({ folder: target, typeOnly }) =>
    target.endsWith('.ts') ||
    [folder, '..', ...MAY_IMPORT[folder], ...(typeOnly ? (MAY_NAME[folder] ?? []) : [])].includes(target)
  expect(imports.length).toBeGreaterThan(0)
  expect(imports.filter(found => !isAllowed(found))).toEqual([])
})

test('no file imports another in a circle, not even for a type', () => {
  const done = new Set()
  const circlesFrom = (file, trail) => {
    if (trail.includes(file))
      return [[...trail.slice(trail.indexOf(file)), file].map(each => relative(SOURCE, each)).join(' → ')]
    if (done.has(file)) return []
    done.add(file)
    return importsOf(file).flatMap(({ path }) => (path ? circlesFrom(path, [...trail, file]) : []))
  }
  expect(globSync(join(SOURCE, '**/*.{ts,tsx}')).flatMap(file => circlesFrom(file, []))).toEqual([])
  expect(done.size).toBeGreaterThan(100)
})
