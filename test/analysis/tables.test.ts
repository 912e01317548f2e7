import { expect, test } from 'vitest'
import { splitNames } from '../../src/analysis/names.ts'
import { PROGRAM_TABLES } from '../../src/analysis/programs/catalog.ts'
import { CMDLETS } from '../../src/analysis/programs/tables/cmdlets.ts'

test.each([
  ['program', PROGRAM_TABLES],
  ['cmdlet', [CMDLETS]],
])('no %s has two rows, of which one would be ignored', (_, tables) => {
  const names = tables.flatMap(table => Object.keys(table)).flatMap(key => splitNames(key).flat())
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([])
})
