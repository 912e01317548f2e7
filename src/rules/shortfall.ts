import type { Analysis } from '../analysis/facts.ts'
import type { CommandPart } from '../analysis/parts.ts'
import type { Risk } from '../analysis/risk/risk.ts'
import { maskSecrets } from '../analysis/secrets.ts'
import type { Messages } from '../messages/index.ts'
import { Coverage } from './cover.ts'
import { lackOf, namesTask, tasksOf } from './cover-command.ts'
import { partsToCover } from './judge.ts'
import { chainOf } from './reach.ts'
import { subjectOf } from './risky.ts'
import type { RuleSet } from './sets.ts'

/** Why an allow rule or grant that seems to cover a call doesn't, as one plain sentence. `risks` are those uncovered. */
export function shortfallOf(
  analysis: Analysis,
  sets: RuleSet[],
  risks: Risk[],
  { rules: words }: Messages,
): string | undefined {
  const coverage = new Coverage(analysis, sets)
  for (const part of partsToCover(analysis)) {
    const miss = part.kind === 'command' && !coverage.of(part) ? nearMiss(part, analysis, sets) : undefined
    if (miss?.lack === 'folder') return maskSecrets(words.lacks.folder(miss.text))
    if (miss)
      return maskSecrets(
        words.lacks.words(
          miss.text,
          miss.lack.map(word => asWritten(word, part as CommandPart)),
        ),
      )
  }
  for (const risk of risks) {
    const [rule] = coverage.of(subjectOf(risk, analysis)) ?? []
    if (rule) return maskSecrets(words.lacks.risk(rule.text))
  }
  return undefined
}

function nearMiss(
  command: CommandPart,
  analysis: Analysis,
  sets: RuleSet[],
): { text: string; lack: 'folder' | string[] } | undefined {
  for (const task of command.opaque ? [] : tasksOf(command)) {
    for (const rule of sets.flatMap(set => set.commands.find(task.keys))) {
      const lack = rule.tool === analysis.tool && namesTask(rule, task, command) ? lackOf(rule, command, analysis) : []
      if (lack.length > 0) return { text: rule.text, lack }
    }
  }
  return undefined
}

/** `-rf`, where the tables say `-r` and `-f`. */
function asWritten(word: string, command: CommandPart): string {
  const flags = chainOf(command).flatMap(link => link.invocation.flags)
  return flags.find(flag => flag.name === word)?.words[0]?.value ?? word
}
