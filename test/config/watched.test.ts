import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { loadConfigFile } from '../../src/store/config-file.ts'
import { NEW, OLD, row, watching } from './support.ts'

test.for([
  ['an unclosed bracket', row('deny: [bash(new *)'), /^line \d: not valid YAML/],
  ['a bare @checks', row('allow: [@checks]'), /^line 3: .*put the value in quotes/],
  ['a tab', NEW.replace('    deny', '\tdeny'), /^line 3: not valid YAML/],
  ['a key written twice', row('deny: [bash(old *)]', 'deny: [bash(new *)]'), /^line 4: not valid YAML/],
  ['an unknown key', row('askFor: mcp', 'denny: []'), /^line 4: unknown key "denny"/],
  ['a malformed rule', row('deny:', '  - bash(old *)', '  - bash(new'), /^line 5: deny\.1: /],
  ["the package's name for an id", NEW.replace('grant', 'dsh-grant'), /^line 1: .*not dsh-grant-ledger/],
  ['an underscore in the id', NEW.replace('t-l', 't_l'), /^line 1: .*not grant_ledger/],
  ['a letter missing from the id', NEW.replace('ledger', 'Leger'), /not grant-Leger/],
  ['quite another id', OLD.replace('grant-ledger', 'permissions'), /not permissions/],
  ['a name for an id', NEW.replace('id: ', 'name: dsh-'), /id must be grant-ledger$/],
  ['a dash before config:', NEW.replace('  config', '- config'), /^line 2: .*id must be/],
  ['a wrong name', NEW.replace('\n', '\n  name: grant-ledger\n'), /^line 2: .*name must be/],
  ['settings beside config:', NEW.replace('    deny', '  deny'), /^line 3: "deny" stands beside config:/],
  ['a misspelt config:', NEW.replace('config', 'confg'), /^line 2: "confg"/],
  ['a second row', OLD + row('askFor: changes'), /^line 4: .*drop "bash\(old \*\)"/],
  ['rows pasted below []', `[]\n${NEW}`, /not valid YAML/],
  ['settings with no row', 'deny: [bash(new *)]\n', /expected a list of rows/],
  ['a row with no dash', `- id: storage\n${NEW.replace('- ', '  ')}`, /not valid YAML/],
  ['nothing', '# A comment.\n', /the file is empty/],
  ['UTF-16', Buffer.from(`\uFEFF${NEW}`, 'utf16le'), /not UTF-8/],
])('a file saved with %s leaves the old rules in force, and is reported once', async ([, text, problem]) => {
  const { config, file, stderr, save, denied } = await watching()
  save(text)
  config.reload()
  expect(denied()).toEqual(['bash(old *)'])
  expect(config.rejected()).toEqual({ file, problem: expect.stringMatching(problem) })
  expect(config.failure()).toBeUndefined()
  expect(stderr).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(config.rejected().problem))

  save(OLD)
  expect(config.rejected()).toBeUndefined()
})

test.for([
  ['a byte order mark', `\uFEFF${NEW}`],
  ['CRLF', NEW.replaceAll('\n', '\r\n')],
  ['lone carriage returns', NEW.replaceAll('\n', '\r')],
  ['a closing bracket on its own line', row('deny: [', '  bash(new *),', ']')],
  [
    "other plugins' rows",
    `- id: storage\n  disabled: !!js false\n${NEW}- id: other\n  config: { deny: [bash(old *)] }\n`,
  ],
  ['a row that only holds the switch', `${NEW}- id: grant-ledger\n  disabled: false\n`],
  ['an earlier row whose rules the last one keeps', row('hardLimit: 3') + NEW],
])('a file with %s is read, by the CLI too', async ([, text]) => {
  const { config, file, save, denied } = await watching()
  save(text)
  expect([denied(), config.rejected()]).toEqual([['bash(new *)'], undefined])
  expect(loadConfigFile(file).settings.deny.rules).toMatchObject([{ text: 'bash(new *)', source: file }])
})

test('the rules go when the row is removed, but not when the whole file is', async () => {
  const { config, file, save, denied } = await watching()
  rmSync(file)
  config.reload()
  expect([denied(), config.rejected().problem]).toEqual([['bash(old *)'], expect.stringContaining('is gone')])
  save('[]')
  expect([denied(), config.rejected(), config.source()]).toEqual([[], undefined, undefined])
})

test("the home's file outranks the profile's, and a rule that this drops is reported", async () => {
  const { config, home, file, save, denied } = await watching()
  const homeFile = join(home, 'cordis.patch.yml')
  save(NEW, homeFile)
  expect([denied(), config.source()]).toEqual([['bash(new *)'], homeFile])
  expect(config.rejected()).toEqual({ file, problem: expect.stringContaining('"bash(old *)" is not in force') })
})

test('a config that dsh has from no file holds, and follows dsh', async () => {
  const { config, plugin, denied } = await watching('[]')
  expect(denied()).toEqual(['bash(old *)'])
  await plugin.update({ deny: ['bash(new *)'] })
  await vi.waitFor(() => expect(denied()).toEqual(['bash(new *)']), 30_000)
  expect(config.source()).toBeUndefined()
})

test("a config that dsh has from a pipe outranks the file's", async () => {
  const { denied } = await watching(NEW)
  expect(denied()).toEqual(['bash(old *)'])
})

test('a start with a slip has no rules to keep, so it fails until the file is mended', async () => {
  const { config, save, denied } = await watching(row('locale: zh').replace('t-l', 't_l'), null)
  expect(config.failure()).toMatch(/拒绝所有调用.*第 1 行：条目的 id 必须是 grant-ledger，不能是 grant_ledger$/)
  save(NEW)
  expect([config.failure(), denied()]).toEqual([undefined, ['bash(new *)']])
})

test('a secret in a rejected config is masked', async () => {
  const { config, save } = await watching()
  save(row('deny: API_KEY=hunter2hunter2'))
  expect(config.rejected().problem).toMatch(/^line 3: deny/)
  expect(config.rejected().problem).not.toContain('hunter2')
})

test("saves by rename and to a link's target are seen, and the target is listed", async () => {
  const { config, home, file, denied } = await watching(OLD, undefined, (path, folder) => {
    renameSync(path, join(folder, 'dotfile.yml'))
    symlinkSync(join(folder, 'dotfile.yml'), path)
  })
  const target = join(home, 'dotfile.yml')
  expect(config.files()).toEqual([file, join(home, 'cordis.patch.yml'), target])

  const changed = new Promise(resolve => config.onChange(resolve))
  writeFileSync(`${target}~`, NEW)
  renameSync(`${target}~`, target)
  await changed
  expect(denied()).toEqual(['bash(new *)'])
})
