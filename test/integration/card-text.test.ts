import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, escalated, harness, tool, write, writes } from './harness.ts'

const edit = (old_string, new_string) => tool('edit', { file_path: 'a.js', old_string, new_string })
const numbered = count => Array.from({ length: count }, (_, index) => `line ${index + 1}`).join('\n')

/** The first card for a step's calls. */
async function cardFor(calls, { files = {}, config, before } = {}) {
  const { chat, host, user } = await harness({ askFor: 'changes', ...config })
  mkdirSync(join(host.workspace, 'dist'))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(host.workspace, name), text)
  if (before) await chat.command(before)
  user.onCard = card => card.answer('Deny', 'Stop')
  await chat.say('go', calls)
  return user.cards[0]
}

describe('an edit', () => {
  test('is a diff of the changed lines', async () => {
    const { detail } = await cardFor(edit(numbered(11), numbered(11).replace('line 6', 'line X')))
    expect(detail).toMatch(/^Edits `a.js`\n\n```diff\n line 5\n-line 6\n\+line X\n line 7\n```/)
  })

  test('shows a change of whitespace', async () => {
    expect((await cardFor(edit('  a()', '\ta() '))).detail).toContain('-··a()\n+→a()·')
  })

  test('shows where a long line changes', async () => {
    const long = 'x'.repeat(900)
    expect((await cardFor(edit(`${long}old${long}`, `${long}new${long}`))).detail).toMatch(
      /-…x{40}oldx+…\n\+…x{40}newx+…/,
    )
  })

  test('is cut with a count of what is left out', async () => {
    expect((await cardFor(edit('', numbered(100)))).detail).toContain('+line 40\n```\n\n…and 60 more lines.')
  })
})

test('a write says whether it replaces a file', async () => {
  expect((await cardFor(write('a.txt'))).detail).toMatch(/^Creates `a.txt`\n\n`\+new text`/)
  const { detail } = await cardFor(write('a.txt'), { files: { 'a.txt': 'old text' } })
  expect(detail).toMatch(/^Replaces all of the existing file `a.txt`\n\n```diff\n-old text\n\+new text/)
})

test('a script comes first and whole, and is remembered in words', async () => {
  const script = `python3 - <<'PY'\n${numbered(12)}\nPY`
  const { detail, questions } = await cardFor(bash(script, { description: 'Tidy up' }))
  expect(detail.startsWith(`Runs a script of 14 lines:\n\n\`\`\`bash\n${script}\n\`\`\``)).toBe(true)
  expect(JSON.stringify(questions)).not.toContain('sha256')
})

test("a card doesn't put secrets on show", async () => {
  const files = { '.env': 'DATABASE=hunter2' }
  for (const call of [
    write('.env'),
    bash('API_TOKEN=hunter2 ./deploy.sh'),
    tool('mcp__docs__publish', { password: 'hunter2' }),
  ]) {
    expect(JSON.stringify((await cardFor(call, { files })).questions)).not.toContain('hunter2')
  }
})

test('the stakes follow the call, as text', async () => {
  const { detail, options, questions } = await cardFor(bash('rm *.md'), { files: { '[a](b)*.md': 'notes' } })
  expect(detail).toMatch(/^\*\*`rm \*.md`\*\*\n\n\*\*.* \[a\\\]\(b\)\\\*\.md.*\*\*/)
  expect([questions[0].header, options]).toEqual(['Work at stake', ['Allow once', 'Deny']])
})

test.for([
  ['chmod +x a', 'Changes `a`.'],
  ['mv a b', 'Changes `a`, `b`.'],
  ['touch a "$OLD"', "Changes `a`, and files that can't be named beforehand."],
])('%s lists the files that it changes', async ([command, line]) => {
  expect((await cardFor(bash(command), { files: { a: '' } })).detail).toContain(line)
})

test('an edit is remembered in words, and an escalation says that the sandbox is off', async () => {
  expect((await cardFor(write('a'))).detail).toContain('Would be remembered: any edit in this workspace')
  expect((await cardFor(escalated('npm ci'))).detail).toMatch(/sandbox off.*It needs the network/)
})

test('the header tells of the calls behind this one, and of the time limit', async () => {
  const { questions } = await cardFor(writes(3), { config: { askTimeout: 60 } })
  expect(questions[0].header).toBe('Permission · 2 more calls waiting · no answer in 60 s is a no')
})

test('a grant that nearly covers the call says what it lacks', async () => {
  const { detail } = await cardFor(bash('rm -rf dist'), { before: '/grants allow bash(rm *)' })
  expect(detail.replaceAll('\\', '')).toMatch(/bash\(rm \*\).*-r/)
})

test("an escalation doesn't say what an allow rule lacks, since none would answer it", async () => {
  const { detail } = await cardFor(escalated('touch ../a'), { config: { allow: ['bash(touch *)'] } })
  expect(detail).toContain('No grant covers this escalation.')
  expect(detail).not.toContain("doesn't spell")
})

test('a tool that would be remembered is named once', async () => {
  const { detail } = await cardFor(tool('mcp__docs__publish', {}))
  expect(detail.replaceAll('\\', '')).toMatch(/remembered: every call of mcp__docs__publish\.$/)
})

test("behind a permission, the budget's question doesn't speak of running the call, and names the word", async () => {
  const [, budget] = (await cardFor(bash('npm ci'), { config: { hardLimit: 1 } })).questions
  expect(JSON.stringify(budget)).not.toMatch(/npm ci|This call/)
  expect(budget.detail).toContain('`confirm`')
})

describe('text typed into a card', () => {
  test.for([
    ['confirm, but leave package.json alone', 'released'],
    ['Yes', 'extended'],
  ])('"%s" lets the turn go on, and reaches the model', async ([typed, action]) => {
    const { chat, user } = await harness({ hardLimit: 1 })
    user.will({ typed })
    expect(await chat.say('go', write('a'))).toEqual(['ran'])
    expect(chat.entries('budget')).toMatchObject([{ action }])
    expect(chat.notices()).toContain(`The user wrote: ${typed}`)
  })

  test('that is a /grants line is run, and the call is decided anew', async () => {
    const { chat, user } = await harness({ askFor: 'changes' })
    user.will({ typed: '/grants alow bash(npm *)' }, { typed: '/grants allow bash(npm ci *)' })
    expect(await chat.say('go', bash('npm ci'))).toEqual(['ran'])
    expect(user.cards[1].detail).toContain('did you mean /grants allow?')
    expect(chat.verdicts()).toEqual(['allow grant'])
  })
})
