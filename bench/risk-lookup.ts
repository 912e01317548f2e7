// What asking git costs in a repository of 100,000 files, against `git status`.
import { execFile } from 'node:child_process'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { promisify } from 'node:util'
import { Scratch } from '../test/risk/scratch.ts'
import { compare, milliseconds, shown, type Figure } from './measure.ts'

const FILES = 100_000

export async function benchRiskLookup(): Promise<Figure[]> {
  using scratch = new Scratch()
  const names = Array.from({ length: FILES }, (_, index) => `src/part${index % 50}/unit${index % 2000}/file${index}.ts`)
  scratch.write(Object.fromEntries(names.map(name => [name, 'export {}\n'])))
  scratch.sh('git init -q && git add -A && git commit -qm files && sleep 1 && git status')
  scratch.write({ [names[0]!]: 'changed\n', 'src/notes.md': 'new\n' })
  const status = () => promisify(execFile)('git', ['status'], { cwd: scratch.workspace, env: scratch.env })

  const figures: Figure[] = []
  for (const command of ['git reset --hard', 'git clean -fdx', 'rm -rf src', 'rm src/notes.md']) {
    if ((await scratch.risks(command)).length === 0) throw new Error(`${command} found nothing at stake`)
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    const what = `\`${command}\` in ${FILES.toLocaleString('en')} files, against \`git status\``
    const figure = await compare(
      what,
      '≤ 1.5x',
      10,
      () => milliseconds(() => scratch.risks(command)),
      () => milliseconds(status),
    )
    delay.disable()
    figures.push({ ...figure, detail: `${figure.detail}; longest stall ${shown(delay.max / 1e6)}` })
  }
  return figures
}
