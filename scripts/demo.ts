// The plugin in a real dsh, with a scripted model and a scripted user. Exits with an error if any step goes wrong.
import assert from 'node:assert/strict'
import { styleText } from 'node:util'
import { Dsh, output, Program, write, type Card, type Script, type Session } from '../test/driver/index.ts'

const config = { askFor: 'changes', allow: ['write(notes/**)'], freeLimit: 3, hardLimit: 5 }

let steps = 0
const step = (title: string) => console.log(styleText('bold', `\n${++steps}. ${title}`))
const say = (text: string, margin = '') => console.log(text.trimEnd().replace(/^/gm, `   ${margin}`))

async function tell(session: Session, message: string, script: Script): Promise<void> {
  say(`user:  ${message}`)
  await session.send(message, script)
}

async function answer(card: Card, label: string): Promise<void> {
  const question = card.questions[0]!
  say(`${question.question}\n${question.detail}\n${card.options.map(option => `[${option}]`).join(' ')}`, '│ ')
  say(`user:  [${label}]`)
  await card.answer(label)
}

step('Pack the plugin, add it to a scratch dsh with `dsh plugin add`, and start `dsh web`')
const dsh = await Dsh.create({ config })
try {
  const web = await dsh.web()
  const session = await web.session()
  const deploy = new Program(dsh, 'deploy')
  say(`config: ${JSON.stringify(config)}`)

  step('A change needs permission, and the user grants it for the session')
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
  assert.match(dump, /deploy\.sh[^]*notes\/7\.md/)
  console.log(`\n${dump}`)
} finally {
  await dsh.close()
}
