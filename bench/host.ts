import { bash, Dsh, write } from '../test/driver/index.ts'
import { compare, milliseconds, type Figure } from './measure.ts'

async function timeStart(dsh: Dsh): Promise<number> {
  let web
  const time = await milliseconds(async () => (web = await dsh.web()))
  await web.stop()
  return time
}

async function timeTurn(dsh: Dsh, round: number): Promise<number> {
  const web = await dsh.web()
  const session = await web.session()
  await session.run('Hello')
  const changes = Array.from({ length: 200 }, (_, index) =>
    index % 4 === 0 ? bash(`mkdir -p out${round}/${index}`) : write(`out${round}/${index}.txt`),
  )
  const time = await milliseconds(() => session.run('confirm', changes))
  await web.stop()
  if (dsh.file(`out${round}/199.txt`) === undefined) throw new Error('the turn did not make its changes')
  return time
}

export async function benchHost(): Promise<Figure[]> {
  const [gated, bare] = [await Dsh.create(), await Dsh.create({ plugin: false })]
  try {
    for (const dsh of [gated, bare]) await dsh.commit({ 'README.md': '# A project\n' })
    return [
      await compare(
        'Start-up of dsh 0.2.1 web, against no plugin',
        '≤ 1.1',
        25,
        () => timeStart(gated),
        () => timeStart(bare),
      ),
      await compare(
        'A confirmed turn of 200 changes on dsh 0.2.1, against no plugin',
        '≤ 1.1',
        20,
        round => timeTurn(gated, round),
        round => timeTurn(bare, round),
      ),
    ]
  } finally {
    await Promise.all([gated.close(), bare.close()])
  }
}
