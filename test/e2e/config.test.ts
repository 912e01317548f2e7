import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { bash, createDsh, HOSTS, Program, startSession } from '../driver/vitest.ts'

const patchFile = dsh => join(dsh.home, 'profiles/web/cordis.patch.yml')
const row = config => `- id: grant-ledger\n  config:\n    ${config}\n`
const DENY = 'deny: [bash(./deploy.sh *)]'
const PATIENT = { timeout: 30_000, interval: 300 }

test.for(HOSTS)('on dsh %s, a save with a slip keeps the old rules and says so, and a sound one holds', async host => {
  const { dsh, web, session } = await startSession({ host, config: { deny: ['bash(./deploy.sh *)'] } })
  const [build, deploy] = [new Program(dsh, 'build'), new Program(dsh, 'deploy')]

  for (const [text, problem] of [
    [row('deny: [bash(./deploy.sh *)'), /line \d: not valid YAML/],
    [row('denny: []'), /line 3: unknown key "denny"; did you mean "deny"/],
    [row(DENY).replace('grant-ledger', 'grant_ledger'), /line 1: the row's id must be grant-ledger/],
    [row(DENY) + row('hardLimit: 20'), /line 4: this second row/],
  ]) {
    writeFileSync(patchFile(dsh), text)
    await web.process.printed(problem)
    expect(await session.command('/grants')).toMatch(problem)
    await session.run(`Deploy, ${problem}`, [deploy.call()])
  }
  expect(deploy.runs).toEqual([])

  writeFileSync(patchFile(dsh), '')
  await pause(20)
  appendFileSync(patchFile(dsh), `\uFEFF${row('deny: [bash(./build.sh *)]').replaceAll('\n', '\r\n')}`)
  await expect.poll(() => session.command('/grants'), PATIENT).not.toContain('second row')
  await session.run('Build and deploy', [build.call(), deploy.call()])
  expect([build.runs.length, deploy.runs.length]).toEqual([0, 1])
  expect((await dsh.decisions()).map(({ verdict }) => verdict)).toEqual([...Array(5).fill('deny'), 'allow'])
})

test.for(HOSTS)('dsh %s starts with a bad config, and calls are denied until it is mended', async host => {
  const { dsh, web, model, session } = await startSession({ host, config: { hardLimt: 4, locale: 'zh' } })
  const deploy = new Program(dsh, 'deploy')
  const problem = /cordis\.patch\.yml：第 5 行：没有“hardLimt”这个键，是不是想写“hardLimit”/

  await web.process.printed(problem)
  await session.run('Deploy', [deploy.call()])
  expect(model.results().at(-1)).toMatch(problem)
  expect(await session.command('/grants')).toMatch(problem)
  expect(deploy.runs).toEqual([])

  dsh.configure({ config: { hardLimit: 4 } })
  await expect.poll(() => session.command('/grants'), PATIENT).not.toMatch(problem)
  await session.run('Try again', [deploy.call()])
  expect(deploy.runs).toHaveLength(1)
  expect((await dsh.decisions()).map(({ verdict }) => verdict)).toEqual(['deny', 'allow'])
})

test('a new deny rule settles the open card, and the grants stay', async () => {
  const { dsh, session } = await startSession({ config: { askFor: 'changes' } })
  const [build, deploy] = [new Program(dsh, 'build'), new Program(dsh, 'deploy')]
  await session.send('Build and deploy', [build.call(), deploy.call(), build.call()])
  await (await session.card()).answer('Allow for this session')
  const card = await session.card()

  dsh.configure({ config: { askFor: 'changes', deny: ['bash(./deploy.sh *)'] } })
  await card.closed()
  await session.finished()
  expect([build.runs.length, deploy.runs.length]).toEqual([2, 0])
  expect(await dsh.decisions()).toMatchObject([{ by: 'user' }, { verdict: 'deny', by: 'rule' }, { by: 'grant' }])
})

test.for(HOSTS)('on dsh %s a --patch file gives the config, !!js values too, and is protected', async host => {
  const dsh = await createDsh({ host, mode: 'danger-full-access', config: { hardLimit: 9 } })
  const deploy = new Program(dsh, 'deploy')
  const overlay = row(`deny: [!!js "'bash(./' + 'deploy.sh *)'"]`)
  writeFileSync(join(dsh.workspace, 'job.yml'), overlay)

  dsh.model.on('Deploy', [deploy.call(), bash('echo [] > job.yml')])
  await dsh.run('--profile', 'headless', '--patch', 'job.yml', 'Deploy')

  expect(dsh.model.results()[0]).toContain('bash(./deploy.sh *)')
  expect(deploy.runs).toEqual([])
  expect(readFileSync(join(dsh.workspace, 'job.yml'), 'utf8')).toBe(overlay)
})

test("the manual's row holds when it is added, as the manual says, after dsh's own settings", async () => {
  const dsh = await createDsh()
  writeFileSync(patchFile(dsh), "- id: ui-settings-general\n  config:\n    welcomeNoticeVersion: '2026-09-28.1'\n")
  const session = await (await dsh.web()).session()
  const manual = readFileSync(join(import.meta.dirname, '../../docs/setup.md'), 'utf8')
  expect(manual).toContain('**add** this row at the end and leave the others')
  appendFileSync(patchFile(dsh), /^```yaml\n([^]*?)^```/m.exec(manual)![1]!)

  await expect.poll(() => session.command('/grants'), PATIENT).toContain('1 deny')
  await session.run('Push', [bash('git push')])
  expect(await dsh.decisions()).toMatchObject([{ ran: false, rule: 'bash(git push *)' }])
  expect(readFileSync(patchFile(dsh), 'utf8')).toContain('welcomeNoticeVersion')
})
