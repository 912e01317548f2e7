import { execFileSync } from 'node:child_process'
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { journalFile } from '../../src/store/journal.ts'
import { bash, harness, read, write } from './harness.ts'

const DENIED = expect.stringContaining('the user denied')

function save(file, text) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
}

/** A repository with a subfolder and a worktree, under `askFor: changes`. Every card is denied. */
async function repository(policy) {
  const scene = await harness({ askFor: 'changes' })
  const { host, user } = scene
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: host.workspace,
      stdio: 'ignore',
    })
  const [subfolder, worktree] = [join(host.workspace, 'api'), join(host.folder, 'topic')]
  const file = join(host.workspace, '.dsh/grants.yml')
  save(join(subfolder, 'a.txt'), '')
  git('init')
  git('add', '.')
  git('commit', '-m', 'Start')
  git('worktree', 'add', worktree)
  if (policy !== undefined) save(file, policy)
  user.onCard = card => card.answer('Deny')
  return {
    ...scene,
    file,
    inSubfolder: await host.open({ workspace: subfolder }),
    inWorktree: await host.open({ workspace: worktree }),
  }
}

describe("a repository's grants", () => {
  test('are shared by its subfolders and worktrees, and revoked from any of them', async () => {
    const { chat, inSubfolder, inWorktree } = await repository()
    await inSubfolder.command('/grants allow bash(npm ci *) --workspace')
    for (const each of [chat, inWorktree]) expect(await each.say('go', bash('npm ci'))).toEqual(['ran'])
    await inWorktree.command('/grants revoke all')
    expect(await inSubfolder.say('go', bash('npm ci'))).toEqual([DENIED])
  })

  test('keep the paths that their card showed', async () => {
    const { chat, user, inSubfolder, inWorktree } = await repository()
    user.will('Allow in this workspace')
    await inSubfolder.say('go', write('b.txt'))
    for (const each of [chat, inWorktree])
      expect(await each.say('go', write('api/c.txt'), write('c.txt'))).toEqual(['ran', DENIED])
  })

  test.for(['', 'api'])('of 0.1.0 hold in their own folder "%s" alone, until revoked', async folder => {
    const { chat, host, inSubfolder, inWorktree } = await repository()
    const line = { v: 1, kind: 'grant', id: '0000abcd', pattern: 'bash(npm ci *)', scope: 'workspace', time: 1 }
    save(journalFile(host.home, join(host.workspace, folder)), `${JSON.stringify(line)}\n`)
    const [own, other] = folder ? [inSubfolder, chat] : [chat, inSubfolder]
    expect(await own.say('go', bash('npm ci'))).toEqual(['ran'])
    for (const each of [other, inWorktree]) expect(await each.say('go', bash('npm ci'))).toEqual([DENIED])
    await own.command('/grants revoke 0000abcd')
    expect(await own.say('go', bash('npm ci'))).toEqual([DENIED])
  })
})

describe("a repository's policy", () => {
  const POLICY = 'deny: [write(locked/**)]\nallow: [bash(npm ci *), bash(terraform *)]\n'
  const LOCKED = expect.stringContaining('deny rule write(locked/**)')

  test('denies at once, from its root, and the entry names the file', async () => {
    const { file, inSubfolder, inWorktree } = await repository(POLICY)
    expect(await inSubfolder.say('go', write('../locked/a'))).toEqual([LOCKED])
    expect(await inWorktree.say('go', write('locked/a'))).toEqual([LOCKED])
    expect(inSubfolder.entries('decision')[0].source).toBe(file)
  })

  test('allows once it is trusted on a card, never a risk, and only until it is edited', async () => {
    const { chat, user, file, inSubfolder } = await repository(POLICY)
    expect((await chat.command('/grants')).text).toContain('/grants trust')
    user.will("Trust this repository's policy")
    expect(await chat.say('go', bash('npm ci'), bash('terraform destroy'))).toEqual(['ran', DENIED])
    expect(user.cards[0].detail).toContain('`bash(npm ci *)`, `bash(terraform *)`')
    expect(user.cards[1].options).not.toContain("Trust this repository's policy")
    expect(await inSubfolder.say('go', bash('npm ci'))).toEqual(['ran'])
    save(file, `${POLICY}ask: [greet]\n`)
    expect(await chat.say('go', bash('npm ci'))).toEqual([DENIED])
    await chat.command('/grants trust')
    expect(await chat.say('go', bash('npm ci'))).toEqual(['ran'])
    await chat.command('/grants untrust')
    expect(await chat.say('go', bash('npm ci'))).toEqual([DENIED])
  })

  test("is protected as dsh's own files are", async () => {
    const { chat } = await repository(POLICY)
    await chat.command('/grants allow write')
    expect(await chat.say('go', write('.dsh/grants.yml'), write('a'))).toEqual([DENIED, 'ran'])
  })

  test.for([
    ['deny: [read(key)\n', 'line 2'],
    ['deny:\n  - read(key)\nalow: []\n', 'line 3'],
    ['deny:\n  - read(key)\n  - git push\n', 'line 3'],
  ])('that is malformed denies changes, names the line, and keeps its deny rules: %j', async ([text, line]) => {
    const { chat, file } = await repository('deny: [read(key)]')
    await chat.say('go', read('a'))
    save(file, text)
    expect(await chat.say('go', write('a'), read('a'), read('key'))).toEqual([
      expect.stringContaining(line),
      'ran',
      expect.stringContaining('deny rule'),
    ])
    expect((await chat.command('/grants')).text).toContain(line)
  })

  test('that an editor empties before it writes drops no deny rule', async () => {
    const { chat, file } = await repository(POLICY)
    await chat.say('go', read('a'))
    const descriptor = openSync(file, 'w')
    const result = chat.call(write('locked/a'))
    await sleep(20)
    writeSync(descriptor, POLICY)
    closeSync(descriptor)
    expect(await result).toEqual(LOCKED)
  })

  test('reads the same with a byte-order mark and CRLF', async () => {
    const { chat } = await repository(`\ufeff${POLICY.replaceAll('\n', '\r\n')}`)
    expect(await chat.say('go', write('locked/a'))).toEqual([LOCKED])
  })
})
