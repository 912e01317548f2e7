import { expect, test } from 'vitest'
import { Browser, like, startInWorkspace, texts } from '../driver/browser.ts'
import { bash, call, HOSTS, subagent } from '../driver/vitest.ts'

test.for(HOSTS)(
  "a subagent's page shows its own calls, the shared budget and a waiting card, on dsh %s",
  async host => {
    const { dsh, web, session } = await startInWorkspace({ host, config: { ask: ['bash(mkdir *)'] } })
    dsh.model.on('Child task', [bash('touch by-child'), bash('mkdir by-child-too')])
    await session.send('Delegate', [bash('touch by-parent'), subagent('Child task')])
    await web.card()
    const browser = await Browser.open(web, session)
    const { page } = browser
    await browser.openSubagent('Child task')
    await texts(browser.meter).toEqual(['Changes 2/15'])

    await browser.openTab()
    await texts(browser.lines).toEqual([
      like(/^Waiting.*mkdir/),
      like(/^Allowed.*touch by-child.*subagent “Child task”/),
    ])
    await texts(page.locator('.gl-files code')).toEqual(['by-child'])
    await page.getByText('It uses the grants and the budget of the main session.').waitFor()

    await page.locator('.gl-waiting').getByRole('button').press('Enter')
    await texts(browser.card.and(page.locator(':focus'))).toHaveLength(1)
    await browser.answer('Allow once')
    await texts(browser.meter).toEqual(['Changes 3/15'])

    await web.stop()
    await web.start()
    await browser.reopen(session)
    await browser.openSubagent('Child task')
    await browser.openTab()
    await texts(browser.lines).toEqual([like(/^Allowed.*mkdir/), like(/^Allowed.*touch by-child/)])
    await texts(browser.meter).toEqual(['Changes 3/15'])
    expect(await page.locator('.gl-waiting').count()).toBe(0)
  },
)

test.for(HOSTS)("the tab's rows are the dump's, whatever stopped a call, on dsh %s", async host => {
  const config = { escalations: 'host', askTimeout: 1, ask: ['bash(mkdir *)'], deny: ['bash(git push *)'] }
  const { dsh, web, session } = await startInWorkspace({ host, config })
  await session.command('/grants allow bash(touch *)')
  const escalated = bash('touch rejected', { sandbox_permissions: 'danger-full-access', justification: 'To write.' })
  await session.send('Escalate', [call('todo_write', { todos: [] }), escalated])
  await (await session.card()).answer('rejected')
  await session.finished()

  dsh.model.on('Child task', [bash('touch by-child'), bash('git push')])
  await session.send('Delegate', [bash('mkdir too-late'), subagent('Child task')])
  await session.event(({ type, data }) => type === 'turn/end' && data.turn === 2)
  const browser = await Browser.open(web, session)
  const { page } = browser
  await browser.openTab()
  await texts(browser.lines.filter({ hasText: 'git push' })).toHaveLength(1)
  await session.command('/grants revoke all')
  await texts(browser.lines).toEqual([
    like(/^Revokedbash\(touch \*\)/),
    like(/^Denied.*git push.*subagent “Child task”/),
    like(/^Allowed.*touch by-child.*subagent “Child task”counted/),
    like(/^Allowedsubagent .*That agent's calls are judged one by one/),
    like(/^Denied.*mkdir too-lateThe card timed out/),
    like(/^dsh asked.*touch rejectedIt was rejected/),
    like(/^Not run.*touch rejecteddsh's approval stopped it.*asks for the sandbox danger-full-access/),
    like(/^Allowedtodo_write .*It changes only the agent's own state/),
    like(/^Grantedbash\(touch \*\)/),
  ])

  const shown = () =>
    browser.lines.evaluateAll(lines =>
      lines.map(line => ({
        time: Date.parse(line.querySelector('time')!.dateTime),
        turn: Number(/\d+/.exec(line.closest('.gl-turn')!.querySelector('h3')!.textContent)),
        subject: line.querySelector(':scope > div > code')?.textContent,
      })),
    )
  const dumped = async (...filter: string[]) => {
    const { stdout } = await dsh.cli('dump', session.id, '--json', ...filter)
    return stdout
      .trim()
      .split('\n')
      .map(line => JSON.parse(line))
      .map(({ time, turn, tool, summary, rule }) => ({
        time,
        turn,
        subject: summary === tool && tool ? undefined : (summary ?? rule),
      }))
      .toReversed()
  }
  expect(await shown()).toEqual(await dumped())
  for (const [filter, verdict, count] of [
    ['Allowed', 'allow', 3],
    ['Asked', 'ask', 2],
    ['Denied', 'deny', 3],
  ] as const) {
    await page.getByRole('button', { name: `${filter} ${count}` }).click()
    await texts(browser.lines).toHaveLength(count)
    expect(await shown()).toEqual(await dumped('--verdict', verdict))
  }
  await browser.search.fill('timed out')
  await texts(browser.lines).toEqual([like(/mkdir too-late/)])
})
