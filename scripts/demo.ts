// The plugin in a real dsh, with a scripted model and a scripted user. Exits with an error if any step goes wrong.
import assert from 'node:assert/strict'
import { styleText } from 'node:util'
import { bash, Dsh, output, Program, write, type Card, type Script, type Session } from '../test/driver/index.ts'

const committed = { 'src/cart.js': 'export const total = 0\n', 'src/tax.js': 'export const rate = 0\n' }
const edited = { 'src/cart.js': 'export const total = 12\n', 'src/tax.js': 'export const rate = 0.2\n' }
const config = { ask: ['bash(./deploy.sh *)'], freeLimit: 3, hardLimit: 5 }

let steps = 0
const step = (title: string) => console.log(styleText('bold', `\n${++steps}. ${title}`))
const say = (text: string, margin = '') => console.log(text.trimEnd().replace(/^/gm, `   ${margin}`))
// A card is Markdown: `**2 files\: a, b**` reads `2 files: a, b`.
const plain = (markdown: string) => markdown.replace(/\*\*|\\(?=\W)/g, '')

async function tell(session: Session, message: string, script: Script): Promise<void> {
  say(`user:  ${message}`)
  await session.send(message, script)
}

async function answer(card: Card, label: string): Promise<void> {
  const { question, detail } = card.questions[0]!
  const options = card.options.map(option => `[${option}]`).join(' ')
  say(plain([question, detail, options].filter(Boolean).join('\n')), '│ ')
  say(`user:  [${label}]`)
  await card.answer(label)
}

step('Build the plugin, add it to a scratch dsh with no config, and start `dsh web`')
const dsh = await Dsh.create({ profiles: ['web'] })
try {
  await dsh.commit(committed)
  const web = await dsh.web()
  const session = await web.session()
  say(`dsh ${await output(dsh.run('--version'))}`)

  step('The agent is about to discard work that exists nowhere else')
  dsh.put(edited)
  say(`The user has edited ${Object.keys(edited).join(' and ')}, and has not committed them.`)
  await tell(session, 'The build is broken. Start afresh.', [bash('git reset --hard')])
  say('model: bash git reset --hard')
  const warning = await session.card()
  for (const path of Object.keys(edited)) assert.ok(warning.text.includes(path))
  await answer(warning, 'Deny')
  await session.finished()
  for (const [path, text] of Object.entries(edited)) assert.equal(dsh.file(path), text)
  say('The edits are still there.')

  step('The user commits. Now the same command can lose nothing, and runs with no card')
  await dsh.commit()
  await tell(session, 'Try that again.', [bash('git reset --hard')])
  say('model: bash git reset --hard')
  await session.finished()
  assert.match(dsh.model.results().at(-1)!, /HEAD is now at/)
  say(dsh.model.results().at(-1)!, '│ ')

  step('With an ask rule in the config, a call needs permission. The user grants it for the session')
  say(`config: ${JSON.stringify(config)}`)
  await web.stop()
  dsh.configure({ config })
  await web.start()
  const deploy = new Program(dsh, 'deploy')
  await tell(session, 'Deploy the site.', [deploy.call()])
  say(`model: bash ${deploy.command}`)
  await answer(await session.card(), 'Allow for this session')
  await session.finished()
  assert.equal(deploy.runs.length, 1)
  say(`${deploy.command} ran.`)

  step('dsh is killed with SIGKILL, and started again')
  const killed = web.process.pid
  await web.restart()
  say(`Process ${killed} is gone, and its memory with it. Process ${web.process.pid} has only the session log.`)

  step('The session resumes, and the same call runs with no card')
  await tell(session, 'Deploy it again.', [deploy.call()])
  say(`model: bash ${deploy.command}`)
  await session.finished()
  assert.equal(deploy.runs.length, 2)
  say(`${deploy.command} ran: the grant came back from the log.`)

  step('The budget stops a runaway turn')
  const notes = Array.from({ length: 7 }, (_, index) => `notes/${index + 1}.md`)
  await tell(
    session,
    'Write one short note.',
    notes.map(path => write(path)),
  )
  say(`model: write ${notes.join(', ')}`)
  await answer(await session.card(), 'Stop')
  await session.finished()
  const written = notes.filter(path => dsh.file(path) !== undefined)
  assert.equal(written.length, config.hardLimit - 1)
  say(`Only ${written.length} of ${notes.length} were written. The model was told:`)
  say(dsh.model.results().at(-1)!, '│ ')

  step('`dsh web --dump` shows why each call ran or did not')
  await web.stop()
  const dump = await output(dsh.run('web', '--dump'))
  assert.match(dump, /git reset[^]*deploy\.sh[^]*notes\/7\.md/)
  console.log(`\n${dump}`)
} finally {
  await dsh.close()
}
