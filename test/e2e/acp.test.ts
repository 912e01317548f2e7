// dsh's prompt to an editor holds only the id of a call. So approving it can mean no more than "run that call".
import { expect, test } from 'vitest'
import { createDsh, Editor, Program, subagent, write } from '../driver/vitest.ts'

async function openEditor(config: object) {
  const dsh = await createDsh({ profiles: ['acp'], config })
  return { dsh, editor: await Editor.open(dsh) }
}

test("the editor is asked about its session's calls, and never about a subagent's, which it can't see", async () => {
  const { dsh, editor } = await openEditor({ ask: ['bash(./deploy.sh *)'] })
  const deploy = new Program(dsh, 'deploy')
  const [approved, rejected] = [deploy.call('approved'), deploy.call('rejected')]
  await editor.run('Deploy', [approved])
  editor.answer = 'reject-once'
  await editor.run('Once more', [rejected])

  editor.answer = 'allow-once'
  const childIsDone = Promise.withResolvers<string>()
  dsh.model.on('Ship the site', [deploy.call('unseen'), () => (childIsDone.resolve('Done.'), 'Done.')])
  await editor.run('Delegate', [subagent('Ship the site'), () => childIsDone.promise])

  expect(editor.prompts).toEqual([approved.args, rejected.args])
  expect(deploy.runs).toEqual(['approved'])
})

test("an approval in the editor doesn't extend the budget", async () => {
  const { dsh, editor } = await openEditor({ hardLimit: 3 })
  const writes = ['1', '2', '3', '4', '5'].map(name => write(name))
  await editor.run('Write', writes)

  expect(editor.prompts).toEqual(writes.slice(2).map(({ args }) => args))
  expect(dsh.file('5')).toBeDefined()
})
