import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { identify } from '../../src/analysis/programs/catalog.ts'
import { Scratch } from '../risk/scratch.ts'

const LIST_SWITCHES = `
  foreach ($name in (Get-Command -Module Microsoft.PowerShell.* -Type Cmdlet, Function).Name) {
    (Get-Command $name).Parameters.Values | Where-Object SwitchParameter | ForEach-Object { "$name -$($_.Name)" }
  }`

// A parameter may be shortened, so an unlisted `-File` would pass for `-FilePath`, and swallow the next word.
test('no switch of a real cmdlet is taken to have a value', { timeout: 120_000 }, () => {
  using scratch = new Scratch()
  const printed = execFileSync('pwsh', ['-NoProfile', '-Command', LIST_SWITCHES], {
    env: scratch.env,
    encoding: 'utf8',
  })
  const switches = printed.trim().split(/\r?\n/)
  const misread = switches.filter(line => {
    const [cmdlet, name] = line.split(' ')
    const { syntax } = identify(cmdlet!, 'pwsh')
    return syntax.style === 'cmdlet' && syntax.option(name!)?.takesValue
  })
  expect(switches).toContain('Get-ChildItem -File')
  expect(misread).toEqual([])
})
