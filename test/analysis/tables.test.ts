import { describe, expect, test } from 'vitest'
import { splitNames } from '../../src/analysis/names.ts'
import { PROGRAM_TABLES } from '../../src/analysis/programs/catalog.ts'
import type { Program, Table } from '../../src/analysis/programs/program.ts'
import { CMDLETS } from '../../src/analysis/programs/tables/cmdlets.ts'
import { risksByProgram } from '../../src/analysis/risk/by-program.ts'
import { analysisOf } from './support.ts'

const examplesOf = ({ examples = {} }: Program) =>
  Object.entries(examples).flatMap(([expected, commands]) => [commands].flat().map(command => ({ expected, command })))

/** The hazards that a program is marked with, in its subcommands too. */
function hazardsOf(program: Program, seen = new Set<Program>()): string[] {
  if (seen.has(program)) return []
  seen.add(program)
  const { hazard = {}, sub = {} } = program
  const own = typeof hazard === 'string' ? [hazard] : Object.keys(hazard)
  return [...own, ...Object.values(sub).flatMap(each => hazardsOf(each, seen))]
}

describe.each<[string, Table[]]>([
  ['bash', PROGRAM_TABLES],
  ['pwsh', [CMDLETS]],
])('the tables for %s', (tool, tables) => {
  const programs = tables.flatMap(table => Object.entries(table))

  test('name no program twice, since one of the two would be ignored', () => {
    const names = programs.flatMap(([key]) => splitNames(key).flat())
    expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([])
  })

  test.each(programs)('%s does what its examples say', async (_, program) => {
    const examples = examplesOf(program)
    expect(examples, 'its examples').not.toEqual([])
    for (const { expected, command } of examples) {
      const analysis = await analysisOf({ tool, arguments: { command } })
      const used = analysis.parts.flatMap(part =>
        part.kind === 'command' ? part.invocation.identity.syntax.program : [],
      )
      expect.soft(used.includes(program), `${command} runs this program`).toBe(true)
      expect.soft((await risksByProgram(analysis))[0]?.what ?? analysis.effect, command).toBe(expected)
    }
  })

  test('have an example of each hazard that they use', () => {
    const shown = new Set(programs.flatMap(([, program]) => Object.keys(program.examples ?? {})))
    expect(programs.flatMap(([, program]) => hazardsOf(program)).filter(hazard => !shown.has(hazard))).toEqual([])
  })
})
