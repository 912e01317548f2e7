import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { CHECKOUT } from '../driver/hosts.ts'
import { createDsh, write } from '../driver/vitest.ts'

test("dsh 0.2 sends the plugin's entries to the provider, unless the docs' row turns that off", async () => {
  const dsh = await createDsh({ profiles: ['headless'] })
  await dsh.headless('Write', [write('a')])
  expect(dsh.model.lastBody).toContain('grant-ledger/decision')

  const [, rows] = readFileSync(join(CHECKOUT, 'docs/hosts.md'), 'utf8').split(/```(?:yaml)?/)
  dsh.configure({ patch: parse(rows!) })
  await dsh.headless('Write more', [write('b')])
  expect(dsh.file('b')).toBeDefined()
  expect(dsh.model.lastBody).not.toContain('grant-ledger/decision')
})
