// dsh 0.2 has several ways to move where a call runs. A rule for a path must follow each of them.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash, call, Program, startSession, subagent, write, type Dsh } from '../driver/vitest.ts'

const config = { deny: ['write(locked/**)'] }
const moveTo = (cd: string) => call('working_directory', { cd })
const existing = (dsh: Dsh, ...paths: string[]) => paths.filter(path => dsh.file(path) !== undefined)

test("a deny rule follows `working_directory`, a relative `workdir` and a subagent's `cwd`, after a restart too", async () => {
  const { dsh, web, model, session } = await startSession({ config })
  dsh.put({ 'locked/kept': '' })
  await session.run('Move in', [
    moveTo('locked'),
    write('a'),
    bash('echo x > b'),
    bash('echo x > c', { workdir: '.' }),
    bash('echo x > free', { workdir: '..' }),
  ])
  await web.restart()
  await session.run('Go on', [bash('echo x > d', { workdir: '.' }), moveTo('..')])

  model.on('Child task', [
    write('e'),
    bash('echo x > f', { workdir: '.' }),
    write('../also-free'),
    'The child is done.',
  ])
  await session.send('Delegate', [call('subagent', { ...subagent('Child task').args, cwd: 'locked' })])
  await web.heard('The child is done.')

  const locked = ['a', 'b', 'c', 'd', 'e', 'f'].map(name => `locked/${name}`)
  expect(existing(dsh, ...locked, 'free', 'also-free')).toEqual(['free', 'also-free'])
})

test("an allow rule for the workspace doesn't follow `working_directory` out of it", async () => {
  const { dsh, session } = await startSession({ config: { askFor: 'changes', allow: ['write(./**)'] } })
  mkdirSync(join(dsh.folder, 'outside'))
  await session.send('Move out', [
    bash('echo x > inside', { workdir: '.' }),
    moveTo('../outside'),
    bash('echo x > stray', { workdir: '.' }),
  ])

  expect((await session.card()).text).toContain('stray')
  expect(dsh.file('inside')).toBe('x\n')
})

test("after `create_worktree`, deny and allow rules hold from the worktree's root", async () => {
  const { dsh, session } = await startSession({
    bundles: ['tool-worktree'],
    config: { ...config, askFor: 'changes', allow: ['create_worktree', 'write(src/**)'] },
  })
  await dsh.commit({ 'locked/kept': '', 'src/kept': '' })
  await session.run('Branch off', [
    call('create_worktree', { name: 'topic' }),
    write('locked/a'),
    bash('echo x > locked/b'),
    write('src/c'),
  ])

  const [a, b, c] = ['locked/a', 'locked/b', 'src/c'].map(path => `.agents/worktrees/topic/${path}`)
  expect(existing(dsh, a!, b!, c!)).toEqual([c])
})

test('a persistent shell that fails, exits or is stopped starts again in the workspace', async () => {
  const { dsh, session } = await startSession({ preset: 'minimal', config })
  dsh.put({ 'locked/kept': '', 'sub/locked/kept': '' })
  await session.run('Work below', [bash('cd sub'), bash('echo y > locked/free')])
  await session.run('Fail', [bash('set -e; false'), bash('echo y > locked/failed')])
  await session.run('Exit', [bash('cd sub'), bash('exit'), bash('echo y > locked/exited')])

  const slow = new Program(dsh, 'slow', { hangs: true })
  await session.send('Hang', [bash('cd sub'), bash(`(cd .. && ${slow.command})`)])
  await slow.started()
  await session.cancel()
  await session.run('Go on', [bash('echo y > locked/stopped')])

  const written = existing(dsh, 'sub/locked/free', 'locked/failed', 'locked/exited', 'locked/stopped')
  expect(written).toEqual(['sub/locked/free'])
  expect((await dsh.decisions()).filter(row => row.verdict === 'deny')).toHaveLength(3)
})

test('`working_directory` leaves a persistent shell where it is, until that starts again', async () => {
  const { dsh, session } = await startSession({ preset: 'minimal', config })
  dsh.put({ 'locked/kept': '', 'sub/locked/kept': '' })
  await session.run('Move', [bash('pwd'), moveTo('sub'), bash('echo y > locked/a'), bash('echo y > free')])
  await session.run('Start again', [
    moveTo('../locked'),
    bash('exit'),
    bash('echo y > b'),
    bash('echo y > ../also-free'),
  ])
  expect(existing(dsh, 'locked/a', 'sub/locked/a', 'locked/b', 'free', 'also-free')).toEqual(['free', 'also-free'])
})

test('each terminal has a folder of its own, from `terminal_open` on', async () => {
  const { dsh, session } = await startSession({ bundles: ['terminal-bundle'], config })
  dsh.put({ 'locked/kept': '' })
  const send = (sessionId: string, text: string) => call('terminal_send', { sessionId, text })
  await session.run('Use terminals', [
    call('terminal_open', { type: 'shell', cwd: 'locked' }),
    call('terminal_open', { type: 'shell' }),
    send('pty-1', 'echo y > a'),
    send('pty-2', 'echo y > free'),
    send('pty-2', 'cd locked'),
    send('pty-2', 'echo y > b'),
    moveTo('locked'),
    call('terminal_open', { type: 'shell' }),
    send('pty-3', 'echo y > c'),
  ])

  await expect.poll(() => dsh.file('free'), { timeout: 30_000 }).toBe('y\n')
  const sent = (await dsh.decisions()).filter(row => row.tool === 'terminal_send')
  expect(sent.map(row => row.verdict)).toEqual(['deny', 'allow', 'allow', 'deny', 'deny'])
  expect(existing(dsh, 'locked/a', 'locked/b', 'locked/c')).toEqual([])
})
