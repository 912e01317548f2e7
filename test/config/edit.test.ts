import { lstatSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { GROUPS, RARE } from '../../src/client/settings/layout.ts'
import { CONFIG_KEYS } from '../../src/config.ts'
import { saveFields } from '../../src/store/config-edit.ts'
import { fieldsOf } from '../../src/store/config-fields.ts'
import { NEW, OLD, row, watching } from './support.ts'

const COMMENTED = `# My profile.
- id: storage
  disabled: !!js process.env.OFF === '1'
- id: grant-ledger
  config:
    hardLimit: 20 # Big refactors.
    deny:
      # Never.
      - bash(old *)
      - { match: greet, args: { name: blocked } } # Not that name.
    allow: [bash(ls)]
- id: ui-theme
  config: { preference: dark }
`

async function editing(text) {
  const watched = await watching('[]', null)
  watched.save(text)
  const edit = after => saveFields(watched.config, fieldsOf(watched.config.config()), after)
  return { ...watched, edit, text: () => readFileSync(watched.file, 'utf8') }
}

test('the form has a field for every config key', () => {
  const names = [...GROUPS.flatMap(group => group.fields), ...RARE].map(({ name }) => name.split('.')[0])
  expect(new Set(names)).toEqual(new Set(CONFIG_KEYS))
})

test.for(['\n', '\r\n'])('a save changes only its own lines of a file with %j, and holds at once', async newline => {
  const { config, edit, text } = await editing(COMMENTED.replaceAll('\n', newline))
  const deny = `${fieldsOf(config.config()).deny}\n\n- bash(echo a: b)\n`
  edit({ hardLimit: '30', deny, 'risks.work': 'deny', resetOnConfirm: 'true' })

  const expected = COMMENTED.replace('20', '30')
    .replace('name.\n', 'name.\n      - "bash(echo a: b)"\n')
    .replace('[bash(ls)]\n', '[ bash(ls) ]\n    risks:\n      work: deny\n    resetOnConfirm: true\n')
  expect(text()).toBe(expected.replaceAll('\n', newline))
  expect(config.settings()).toMatchObject({ hardLimit: 30, deny: { size: 3 }, risks: { work: 'deny' } })
})

test('a blank field removes its key', async () => {
  const { edit, text } = await editing(row('deny:', '  - bash(old *)', 'risks: { work: deny }', 'hardLimit: 3'))
  edit({ deny: ' \n', 'risks.work': '' })
  expect(text()).toBe(row('hardLimit: 3'))
})

test.for([
  ['# New.\n[]\n', '# New.\n'],
  ['- id: ui-theme\n  disabled: true\n', '- id: ui-theme\n  disabled: true\n'],
  ['- id: grant-ledger\n  config:\n', ''],
])('%j gains the row', async ([before, kept]) => {
  const { edit, text } = await editing(before)
  edit({ askFor: 'changes' })
  expect(text()).toBe(kept + row('askFor: changes'))
})

test('a new file starts from the config that dsh gave, and only its owner can read it', async () => {
  const { config, file, denied } = await watching('[]', undefined, path => rmSync(path))
  saveFields(config, fieldsOf(config.config()), { hardLimit: '3' })
  expect([denied(), config.source(), statSync(file).mode & 0o777]).toEqual([['bash(old *)'], file, 0o600])
})

test("the home's file is the one edited if it is in force, and a link stays a link", async () => {
  const { config, home, file } = await watching('[]', undefined, (_path, folder) => {
    writeFileSync(join(folder, 'dotfile.yml'), OLD)
    symlinkSync(join(folder, 'dotfile.yml'), join(folder, 'cordis.patch.yml'))
  })
  saveFields(config, fieldsOf(config.config()), { hardLimit: '3' })
  expect(readFileSync(join(home, 'dotfile.yml'), 'utf8')).toBe(row('deny: [ bash(old *) ]', 'hardLimit: 3'))
  expect([lstatSync(join(home, 'cordis.patch.yml')).isSymbolicLink(), readFileSync(file, 'utf8')]).toEqual([true, '[]'])
})

test.for([
  [{ hardLimit: 'many' }, 'hardLimit: expected a whole number from 1 up, got "many"'],
  [{ freeLimit: '20' }, 'hardLimit (15) must be greater than freeLimit (20)'],
  [{ deny: 'bash(old *)\nbash(git push' }, /^deny\.1: .*bash\(git push/],
  [{ ask: '{ match: greet' }, 'ask: a brace or quote is wrong in { match: greet'],
  [{ denny: 'x' }, 'unknown key "denny"'],
])('%j is refused as it would be in the file', async ([after, problem]) => {
  const { edit, text } = await editing(OLD)
  expect(() => edit(after)).toThrow(problem)
  expect(text()).toBe(OLD)
})

test('a stale form drops no rule that the file has gained, but may change another key', async () => {
  const { config, file, denied } = await editing(OLD)
  const before = fieldsOf(config.config())
  writeFileSync(file, NEW)
  expect(() => saveFields(config, before, { deny: 'bash(other *)' })).toThrow('deny has changed in the file')
  saveFields(config, before, { deny: before.deny, hardLimit: '3' })
  expect([denied(), config.settings().hardLimit]).toEqual([['bash(new *)'], 3])
})

test('a file that is rejected is not written over', async () => {
  const { edit, save, text } = await editing(OLD)
  const broken = row('deny: [bash(new *), bash(half]')
  save(broken)
  expect(() => edit({ deny: 'bash(other *)' })).toThrow(/line 3: deny\.1/)
  expect(text()).toBe(broken)
})
