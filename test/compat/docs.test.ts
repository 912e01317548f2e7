import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { CONFIG_KEYS } from '../../src/config.ts'
import { harness, read } from '../integration/harness.ts'

const ROOT = join(import.meta.dirname, '../..')
const pages = globSync(['*.md', 'docs/*.md'], { cwd: ROOT }).map(page => [page, readFileSync(join(ROOT, page), 'utf8')])

const examples = pages.flatMap(([page, text]) =>
  [...text.matchAll(/^```yaml\n([^]*?)^```/gm)].map(([, yaml], index) => [page, index + 1, parse(yaml)]),
)

test.for(examples)('%s, example %i, loads', async ([, , example]) => {
  // An example is a whole profile patch, or only the plugin's config.
  const { chat } = await harness(
    Array.isArray(example) ? example.find(row => row.id === 'grant-ledger')?.config : example,
  )
  await chat.say('go', read('README.md'))
  expect(chat.verdicts()).toEqual(['allow read'])
})

test('the config page names every key', () => {
  const [, text] = pages.find(([page]) => page.endsWith('config.md'))
  expect(CONFIG_KEYS).toContain('askFor')
  expect(CONFIG_KEYS.filter(key => !text.includes(`\`${key}\``))).toEqual([])
})
