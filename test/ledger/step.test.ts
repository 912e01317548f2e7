import { describe, expect, test } from 'vitest'
import { analyze } from '../../src/analysis/analyze.ts'
import { parseConfig, settingsOf } from '../../src/config.ts'
import { step } from '../../src/ledger/step.ts'
import { evolve, newSession } from '../../src/projection/index.ts'
import { bash, PLACE, write } from '../analysis/support.ts'

const MODE = { sandbox: 'workspace-write', policy: 'ask', channel: 'card' }
const NOW = 1000
const LOSS = { kind: 'work', what: 'uncommitted', items: ['a.js'], part: 0 }

const requestFor = async (call, more) => ({ callId: 'c1', analysis: await analyze(call, PLACE), risks: [], ...more })
const called = async (call, more) => ({ kind: 'call', request: await requestFor(call, more) })
const grant = (pattern, more) => ({ kind: 'grant', id: 'g1', pattern, folder: '', scope: 'session', time: 0, ...more })
const change = (file, more) => ({
  kind: 'decision',
  tool: 'write',
  verdict: 'allow',
  counted: true,
  files: [file],
  ...more,
})
const budget = (action, cause, more) => ({ kind: 'budget', action, cause, more })

/** The entry about a call: what every such entry says, and then `more`. */
const about = (summary, more) => ({ callId: 'c1', tool: 'bash', summary, ...MODE, risks: [], ...more })
const decision = (summary, verdict, by, more) =>
  about(summary, { kind: 'decision', verdict, by, counted: false, ...more })
const card = (summary, more) => about(summary, { kind: 'card', permission: true, budget: false, ...more })

/** Given past entries and a config, returns `when`: it gives the entries that follow from each happening in turn. */
function given(past, config = {}) {
  const fresh = newSession(settingsOf(parseConfig(config)), MODE)
  const context = { ...fresh.context, time: NOW, newId: () => 'new' }
  let state = past.reduce(evolve, fresh.state)
  let last
  const when = happening => {
    const { entries, next } = step(state, happening, context)
    state = entries.reduce(evolve, state)
    last = { request: happening.request, question: next }
    return next.kind === 'again' ? [...entries, ...when({ kind: 'call', request: next.request })] : entries
  }
  return Object.assign(when, {
    answered: (answer, more) => when({ kind: 'answer', ...last, request: { ...last.request, ...more }, answer }),
    timedOut: () => when({ kind: 'timeout', ...last }),
  })
}

describe('a call', () => {
  test('that only reads is allowed, and not counted', async () => {
    expect(given([])(await called(bash('ls')))).toEqual([decision('ls', 'allow', 'read')])
  })

  test('that a deny rule matches is denied with its reason, whatever is granted', async () => {
    const when = given([grant('bash')], { deny: [{ match: 'bash(git push *)', reason: 'No.' }] })
    const why = { cause: 'rule', rule: 'bash(git push *)', reason: 'No.' }
    expect(when(await called(bash('git push')))).toEqual([decision('git push', 'deny', 'rule', why)])
  })

  test('that is too long for its summary keeps the part that decided', async () => {
    const [entry] = given([], { deny: ['bash(git push *)'] })(
      await called(bash(`${'ls -la; '.repeat(40)}git push origin main`)),
    )
    expect(entry.summary).toMatch(/^ls -la; .*… git push origin main$/)
  })

  test('waits with no entry while another card is open', async () => {
    expect(given([], { askFor: 'changes' })({ ...(await called(bash('npm ci'))), queued: true })).toEqual([])
  })

  test.for([
    [NOW + 1, 'decision'],
    [NOW, 'card'],
  ])('under a grant that expires at %i gets a %s', async ([expires, kind]) => {
    const when = given([grant('bash(npm ci *)', { expires })], { askFor: 'changes' })
    expect(when(await called(bash('npm ci'))).map(entry => entry.kind)).toEqual([kind])
  })

  test('is denied by a remembered denial, which an unreadable entry does not suspend', async () => {
    const { kind: _kind, ...denial } = grant('bash(npm ci *)', { deny: true })
    const when = given([
      { kind: 'grant', ...denial },
      { kind: 'unreadable', flaw: { what: 'json' } },
    ])
    expect(when(await called(bash('npm ci')))).toEqual([
      decision('npm ci', 'deny', 'grant', { cause: 'remembered', grants: [denial] }),
    ])
  })
})

describe('an answer', () => {
  test('for the session makes a grant, which then lets the call through', async () => {
    const when = given([], { askFor: 'changes' })
    expect(when(await called(bash('npm ci')))).toEqual([card('npm ci')])
    const { kind, ...made } = grant('bash(npm ci *)', { id: 'new', time: NOW, callId: 'c1' })
    expect(when.answered({ permission: 'session' })).toEqual([
      { kind, ...made },
      decision('npm ci', 'allow', 'user', { counted: true, grants: [made] }),
    ])
  })

  test('covers the stakes that its card showed, and no more', async () => {
    const when = given([])
    const more = [{ ...LOSS, items: ['a.js', 'b.js'] }]
    expect(when(await called(bash('git reset --hard'), { risks: [LOSS] }))).toEqual([
      card('git reset --hard', { risks: [LOSS] }),
    ])
    expect(when.answered({ permission: 'once' }, { risks: more })).toEqual([card('git reset --hard', { risks: more })])
  })

  test('that never comes stops the turn, if the budget was the question', async () => {
    const when = given([change('a')], { hardLimit: 2 })
    expect(when(await called(bash('npm ci')))).toEqual([card('npm ci', { permission: false, budget: true })])
    expect(when.timedOut()).toEqual([
      budget('stopped', 'card'),
      decision('npm ci', 'deny', 'unattended', { cause: 'timeout' }),
    ])
  })
})

describe('the budget counts', () => {
  const blocked = { kind: 'blocked', counted: true, files: ['a.txt'] }
  test.for([
    ['a file the first time', [], write('a.txt'), {}, true],
    ['not that file again', [change('a.txt')], write('a.txt'), {}, false],
    ['nor by a command', [change('a.txt')], bash('sed -i s/a/b/ a.txt'), {}, false],
    ['it again after a message', [change('a.txt'), budget('reset', 'message')], write('a.txt'), {}, true],
    ['it again if the first change never ran', [change('a.txt'), blocked], write('a.txt'), {}, true],
    ['it again under count: calls', [change('a.txt')], write('a.txt'), { count: 'calls' }, true],
    ['no check', [], bash('npm test'), {}, false],
    ['a check under count: calls', [], bash('npm test'), { count: 'calls' }, true],
    ['whatever else comes with a check', [], bash('npm test && git commit -m a'), {}, true],
  ])('%s', async ([, past, call, config, counted]) => {
    expect(given(past, config)(await called(call)).map(entry => entry.counted)).toEqual([counted])
  })
})

describe('a prompt restarts the count', () => {
  const used = [change('a')]
  const started = tool => [...used, change('b', { tool, counted: false })]
  test.for([
    ["for the user's goal", used, { from: 'goal', round: 1 }, [budget('reset', 'goal')]],
    ["not for the agent's own", started('create_goal'), { from: 'goal', round: 1 }, []],
    ["for the user's schedule", used, { from: 'schedule' }, [budget('reset', 'schedule')]],
    ["not for the agent's own schedule", started('schedule_create'), { from: 'schedule' }, []],
    ['for a guest', used, { from: 'guest' }, [budget('reset', 'guest')]],
    [
      'and lifts the budget with the word',
      used,
      { from: 'user', text: 'confirm' },
      [budget('reset', 'message'), budget('released', 'word')],
    ],
  ])('%s', ([, past, prompt, entries]) => {
    expect(given(past)({ kind: 'prompt', prompt })).toEqual(entries)
  })
})
