import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Journal } from '../../src/store/journal.ts'
import { harness, tool } from './harness.ts'

const publish = tool('mcp__docs__publish')
const search = tool('mcp__docs__search')
const DENIED = expect.stringContaining('the user denied')

async function granted() {
  const scene = await harness()
  scene.user.will('Allow in this workspace')
  await scene.chat.say('go', publish)
  scene.user.onCard = card => card.answer('Deny')
  const folder = join(scene.host.home, 'grant-ledger')
  return { ...scene, journal: join(folder, readdirSync(folder)[0]) }
}

describe('a workspace grant', () => {
  test('holds for later sessions in that workspace, and no other', async () => {
    const { host } = await granted()
    await host.crash()
    const later = await host.open()
    expect(await later.say('go', publish)).toEqual(['ran'])
    expect(later.entries()).toMatchObject([
      { by: 'grant', grants: [{ scope: 'workspace', pattern: 'mcp__docs__publish' }] },
    ])
    const inner = join(host.workspace, 'inner')
    mkdirSync(inner)
    expect(await (await host.open({ workspace: inner })).say('go', publish)).toEqual([DENIED])
  })

  test('is revoked for a session that another dsh is running, whose own log still notes it', async () => {
    const { chat, host } = await granted()
    const other = await harness({}, { folder: host.folder })
    await other.chat.command('/grants revoke all')
    expect(await chat.say('go', publish)).toEqual([DENIED])
    expect(chat.entries('grant')).toHaveLength(1)
  })
})

describe('the journal', () => {
  test('of 30,000 grants, half of them revoked, holds the rest', async () => {
    const { chat, journal } = await granted()
    const line = (kind, id) =>
      `${JSON.stringify({ v: 1, kind, id: String(id), pattern: `mcp__s${id}`, scope: 'workspace', time: 1 })}\n`
    const ids = Array.from({ length: 30_000 }, (_, id) => id)
    appendFileSync(
      journal,
      [...ids.map(id => line('grant', id)), ...ids.slice(15_000).map(id => line('revoke', id))].join(''),
    )
    expect(new Journal(journal).grants().held).toHaveLength(15_001)
    expect(await chat.say('go', publish, search)).toEqual(['ran', DENIED])
  })

  test('is private to the user', async () => {
    const { journal } = await granted()
    expect([statSync(journal).mode & 0o777, statSync(dirname(journal)).mode & 0o777]).toEqual([0o600, 0o700])
  })

  test.for([
    ['a torn last line', text => `${text}{"v":1,"kind":"rev`],
    ['no final newline', text => text.trimEnd()],
    ['a byte-order mark, CRLF and blank lines', text => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`],
  ])('loses nothing to %s, before or after the next append', async ([, damage]) => {
    const { chat, journal } = await granted()
    writeFileSync(journal, damage(readFileSync(journal, 'utf8')))
    expect(await chat.say('go', publish)).toEqual(['ran'])
    await chat.command('/grants allow mcp__docs__search --workspace')
    expect(await chat.say('go', publish, search)).toEqual(['ran', 'ran'])
  })

  test.for([
    ['a corrupt line', 'not json', 'it is not JSON'],
    ['a line from a later format', '{"v":3,"kind":"revoke"}', 'upgrade dsh-grant-ledger'],
  ])('suspends the grants before %s, and says so on the card and in /grants', async ([, line, problem]) => {
    const { chat, journal, user } = await granted()
    appendFileSync(journal, `${line}\n`)
    await chat.command('/grants allow mcp__docs__search --workspace')
    expect(await chat.say('go', publish, search)).toEqual([DENIED, 'ran'])
    expect(user.cards.at(-1).detail).toContain(problem)
    expect((await chat.command('/grants')).text).toContain(problem)
  })
})
