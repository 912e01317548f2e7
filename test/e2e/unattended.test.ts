import { expect, test } from 'vitest'
import { createDsh, HOSTS, Program, startSession, write } from '../driver/vitest.ts'

test('with default config, a headless job of 40 edits finishes, and hears nothing of the budget', async () => {
  const dsh = await createDsh()
  const files = Array.from({ length: 40 }, (_, index) => `file-${index}`)

  const exit = await dsh.headless('Edit everything', [...files.map(file => write(file)), 'All edited.'])

  expect(exit).toEqual({ code: 0, stdout: 'All edited.\n', stderr: '' })
  expect(files.filter(file => !dsh.file(file))).toEqual([])
  expect(
    dsh.model.requests
      .slice(1)
      .flatMap(({ news }) => news)
      .filter(({ role }) => role !== 'tool'),
  ).toEqual([])
  expect((await dsh.decisions()).filter(row => row.counted)).toHaveLength(40)
})

test.for(HOSTS)(
  'dsh %s: a headless call that needs a grant is denied at once, and stderr has the rule that would allow it',
  async host => {
    const dsh = await createDsh({ host, config: { askFor: 'changes' } })
    const deploy = new Program(dsh, 'deploy')

    const { stderr } = await dsh.headless('Deploy', [deploy.call()])
    expect(deploy.runs).toEqual([])
    expect(await dsh.decisions()).toMatchObject([{ verdict: 'deny', by: 'unattended' }])

    const rule = /bash\(\.\/deploy\.sh[^)]*\)/.exec(stderr)?.[0]
    expect(dsh.model.results()).toEqual([expect.stringContaining(String(rule))])
    dsh.configure({ config: { askFor: 'changes', allow: [rule] } })
    await dsh.headless('Deploy again', [deploy.call()])
    expect(deploy.runs).toHaveLength(1)
  },
)

test('under approval policy `never`, the denial names the policy and not the user', async () => {
  const presets = { unattended: { sandbox: 'workspace-write', approval: 'never' } }
  const { dsh, model, session } = await startSession({
    config: { ask: ['bash(./deploy.sh *)'] },
    patch: [
      { id: 'approval', config: { policy: 'never' } },
      { id: 'permission', config: { presets } },
    ],
  })
  const deploy = new Program(dsh, 'deploy')
  await session.run('Deploy', [deploy.call()])

  expect(deploy.runs).toEqual([])
  expect(model.results()[0]).toMatch(/policy.*never/)
  expect(model.results()[0]).not.toMatch(/user (rejected|denied)/)
})
