import { mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { call, createDsh, type Dsh, type Session } from '../driver/vitest.ts'

const addNote = (text: string) => call('mcp__notes__add_note', { text })

function notesServer(dsh: Dsh): object[] {
  const config = {
    serverName: 'notes',
    transport: 'stdio',
    command: process.execPath,
    args: [join(import.meta.dirname, 'notes-server.ts'), join(dsh.workspace, 'notes')],
    failOnStartupError: true,
  }
  return [{ insert: [{ id: 'notes', name: '@deepseek-ai/dsh-mcp-client', config }] }]
}

/** A dsh with the notes server, and no config for the plugin. */
async function dshWithNotes(): Promise<Dsh> {
  const dsh = await createDsh()
  dsh.configure({ patch: notesServer(dsh) })
  return dsh
}

async function allowInWorkspace(session: Session): Promise<void> {
  await session.send('Add a note', [addNote('asked')])
  await (await session.card()).answer('Allow in this workspace')
  await session.finished()
}

test('an MCP tool asks by default, and a workspace grant holds for later sessions there and nowhere else', async () => {
  const dsh = await dshWithNotes()
  const web = await dsh.web()
  await allowInWorkspace(await web.session())

  await web.restart()
  await (await web.session()).run('Add another', [addNote('later')])

  const cwd = join(dsh.folder, 'elsewhere')
  mkdirSync(cwd)
  const elsewhere = await web.session({ cwd })
  await elsewhere.send('Add one from elsewhere', [addNote('elsewhere')])
  expect((await elsewhere.card()).text).toContain('mcp__notes__add_note')
  expect(dsh.file('notes')).toBe('asked\nlater\n')

  const journals = join(dsh.home, 'grant-ledger')
  const paths = [journals, ...readdirSync(journals).map(name => join(journals, name))]
  expect(paths.filter(path => statSync(path).mode & 0o077)).toEqual([])
})

test('a workspace grant, and its revoke, reach a running session of another dsh process', async () => {
  const dsh = await dshWithNotes()
  const [here, there] = [await (await dsh.web()).session(), await (await dsh.web()).session()]
  await there.run('Be running')

  await allowInWorkspace(here)
  await there.run('Use the grant', [addNote('granted')])

  await here.command('/grants revoke all')
  await there.send('Use it again', [addNote('revoked')])
  await there.card()
  expect(dsh.file('notes')).toBe('asked\ngranted\n')
})

test('a switch to Full access in mid-turn waives the default card, and a switch back restores it', async () => {
  const dsh = await dshWithNotes()
  const session = await (await dsh.web()).session()
  const switchTo = (mode: string) => async () => {
    await session.command(`/permission ${mode}`)
    return addNote(mode)
  }
  await session.send('Add notes', [switchTo('danger-full-access'), switchTo('workspace-write')])

  expect((await session.card()).text).toContain('workspace-write')
  expect(dsh.file('notes')).toBe('danger-full-access\n')
})

test("a deny rule for a server's tools holds for its resources too", async () => {
  const readIndex = call('read_mcp_resource', { server: 'notes', uri: 'notes://index' })
  const dsh = await dshWithNotes()
  const web = await dsh.web()
  await (await web.session()).run('Read the index', [readIndex])
  await web.stop()

  dsh.configure({ config: { deny: ['mcp__notes__*'] }, patch: notesServer(dsh) })
  await web.start()
  await (await web.session()).run('Read it again', [readIndex, call('list_mcp_resources', { server: 'notes' })])
  expect(dsh.model.results()).toEqual(
    ['All the notes', 'mcp__notes__*', 'mcp__notes__*'].map(text => expect.stringContaining(text)),
  )
})
