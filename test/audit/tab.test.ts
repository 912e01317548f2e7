import { expect, test } from 'vitest'
import { decisionRow, grantRow, unansweredRow } from '../../src/audit/row.ts'
import { timelineOf } from '../../src/audit/tab-view.ts'

const ALLOWED = { kind: 'decision', callId: 'c', tool: 'bash', summary: 'rm a', verdict: 'allow', by: 'default' }
const GRANT = { id: 'ab12', pattern: 'bash(rm *)', scope: 'workspace', time: 0 }
const at = (turn = 1) => ({ time: 0, turn, session: 's' })
const row = (entry, turn) => decisionRow({ ...ALLOWED, ...entry }, at(turn), false)
const page = (rows, query, waiting = []) => timelineOf(rows, waiting, { filter: 'all', search: '', ...query }, 'en')

test.for([
  [row({ directory: 'packages/api' }), 'allowed', 'No rule asks about it | in packages/api'],
  [row({ directory: null }), 'allowed', 'No rule asks about it | in an unknown folder'],
  [row({ agent: 'f00d' }), 'allowed', 'No rule asks about it | subagent “f00d”'],
  [row({ tool: 'subagent_fork', by: 'read' }), 'allowed', "That agent's calls are judged one by one"],
  [row({ by: 'user', rule: 'bash(rm *)', grants: [GRANT] }), 'allowed', 'Your answer | Rule bash(rm *) | Grant ab12'],
  [
    row({ verdict: 'deny', by: 'grant', cause: 'remembered', grants: [GRANT] }),
    'denied',
    'Remembered denial bash(rm *) | This workspace | ab12',
  ],
  [row({ verdict: 'deny', by: 'user', cause: 'constructor' }), 'denied', 'Your answer'],
  [{ ...row({}), ran: false, cause: 'flush' }, 'blocked', "Its entry couldn't be saved"],
  [unansweredRow({ ...ALLOWED, kind: 'card' }, at()), 'blocked', 'The card was never answered'],
  [grantRow({ ...GRANT, kind: 'grant', deny: true }, at()), 'forbid', 'This workspace | ab12'],
])('row %$ says what happened, and is found by those words', ([shown, event, details]) => {
  const [line] = page([shown], { search: details.replaceAll('|', '') }).turns[0].lines
  expect(line.event).toBe(event)
  expect(line.details.map(detail => detail.join(' ').trim()).join(' | ')).toBe(details)
})

test('a call that waits is asked, and neither allowed nor denied', () => {
  const { filters, turns } = page([], {}, [unansweredRow({ ...ALLOWED, kind: 'card' }, at())])
  expect(filters.filter(({ count }) => count > 0).map(({ filter }) => filter)).toEqual(['all', 'ask'])
  expect(turns[0].lines[0].event).toBe('waiting')
})

test('a call is under each of its risks', () => {
  const risks = ['work', 'secrets'].map(kind => ({ kind, what: 'changes', items: ['.env'], part: 0 }))
  expect(page([row({ risks }), row({})]).filters.slice(5)).toEqual([
    { filter: 'work', label: 'Work at stake', count: 1 },
    { filter: 'secrets', label: 'Secrets at stake', count: 1 },
  ])
})

test('a turn lists each file that its calls changed once, whatever the page shows', () => {
  const denied = row({ files: ['kept'], verdict: 'deny', by: 'rule' })
  const rows = [row({ files: ['a', 'b'] }), row({ files: ['a'] }), denied, row({ files: ['later'] }, 2)]
  expect(page(rows, { filter: 'deny' }).turns).toMatchObject([{ turn: 1, files: { items: ['a', 'b'], total: 2 } }])
})

test('a page of a long log is small, and new rows do not shift an older one', () => {
  const rows = Array.from({ length: 10_000 }, (_, index) => row({ summary: `rm ${index}`, files: [`${index}`] }))
  const [{ lines, files }] = page(rows).turns
  expect([lines.length, lines[0].subject, files.items.length, files.total]).toEqual([50, 'rm 9999', 200, 10_000])
  expect(page([...rows, row({})], { end: 9950 }).turns[0].lines[0].subject).toBe('rm 9949')
})
