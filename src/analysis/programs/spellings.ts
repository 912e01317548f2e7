import { literal } from '../shell/steps.ts'
import type { Word } from '../shell/steps.ts'
import { pushedBranch } from './inspect/git.ts'
import type { Invocation } from './invocation.ts'

type Respell = (invocation: Invocation) => Word[][]

/** The scripts that npm runs without `run`. */
const NPM_SCRIPT = /^(test|start|stop|restart)$/

/** The command, with the run of words `old` replaced by `values`. */
const swap = ({ words }: Invocation, old: Word[], values: string[]): Word[] =>
  words.flatMap(word => (word === old[0] ? values.map(literal) : old.includes(word) ? [] : word))

const respellScript: Respell = invocation => {
  const { identity, subcommands, subcommandWords, operands } = invocation
  const isRun = subcommands[0] === 'run'
  const script = isRun ? operands[0]?.value : subcommands[0]
  if (script === undefined || subcommandWords.length !== 1) return []
  const isShort =
    identity.family === 'npm'
      ? NPM_SCRIPT.test(script)
      : identity.syntax.sub(script).isUnlisted || (script === 'test' && identity.family !== 'bun')
  return isShort ? [swap(invocation, subcommandWords, isRun ? [] : ['run', script])] : []
}

const RESPELL = new Map<string, Respell>([
  ...['npm', 'pnpm', 'yarn', 'bun'].map(name => [name, respellScript] as const),
  ['docker-compose', invocation => [swap(invocation, invocation.words.slice(0, 1), ['docker', 'compose'])]],
  [
    'docker',
    invocation => {
      const [program, group] = [invocation.words[0]!, invocation.subcommandWords[0]]
      if (group?.value === 'compose') return [swap(invocation, [program, group], ['docker-compose'])]
      // `docker container rm` is `docker rm`.
      return group?.value === 'container' ? [swap(invocation, [group], [])] : []
    },
  ],
  [
    'git',
    invocation => {
      const refspecs = invocation.subcommands[0] === 'push' ? invocation.operands.slice(1) : []
      // A pattern names one branch, so each is spelled alone. `+` and `:` stay what they mean.
      return refspecs.flatMap(({ value, kind }) => {
        const options = value.startsWith('+') ? ['-f'] : value.startsWith(':') ? ['-d'] : []
        const branch = pushedBranch(value)
        const isPlain = kind !== 'literal' || (branch === value && refspecs.length === 1)
        return isPlain ? [] : [swap(invocation, refspecs, [branch, ...options])]
      })
    },
  ],
])

/** Other ways to write the command, or for a push of several branches, to write each part of it. */
export const respellings = (invocation: Invocation): Word[][] =>
  RESPELL.get(invocation.identity.family)?.(invocation) ?? []
