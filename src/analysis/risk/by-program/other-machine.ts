import type { CommandPart } from '../../parts.ts'
import { filesNamed } from '../../programs/files.ts'
import { HAZARDS } from '../../programs/hazards/hazard.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'
import type { Invocation } from '../../programs/invocation.ts'
import { joinWords } from '../../shell/steps.ts'
import { isDisposable } from '../disposable.ts'

/** Temp folders and package managers' caches. */
const TEMPORARY = /^(\/var)?\/tmp\/|^\/var\/(cache|lib\/apt\/lists)\//
/** After `git`: `reset --hard`, `clean -fd`, `checkout -- .` and their like. */
const DISCARDS_WORK = / (reset .*--hard|clean |checkout .*(-- |-f\b|\.$)|restore (?!--staged)|stash (drop|clear))/

/** What a command puts at stake behind `sender`, which is `ssh` or a container, where no file can be looked at. */
export function onOtherMachine(part: CommandPart, sender: Invocation, own: Danger | undefined): Danger | undefined {
  if (own && HAZARDS[own.hazard] !== 'system') return own
  const isNewContainer = /^(run|create)$/.test(sender.subcommands.at(-1) ?? '') && !sender.has('-v', '--mount')
  // Working as root is usual there, so what counts is the command that `sudo` runs.
  if (!part.changes || isNewContainer || own?.hazard === 'root') return undefined
  const { words } = part.invocation
  const text = joinWords(words).value
  if (!own && !losesFiles(part, text)) return undefined
  const host = sender.operands[0]?.value
  return { hazard: 'otherMachine', words: own?.words ?? [words[0]!.value], target: host ? `${host}: ${text}` : text }
}

function losesFiles(part: CommandPart, text: string): boolean {
  const { program, identity } = part.invocation
  if (identity.family === 'git') return DISCARDS_WORK.test(text)
  if (program.files === 'move') return false
  const losing = identity.family === 'truncate' || identity.family === 'dd' ? 'write' : 'remove'
  return filesNamed(part).some(
    ([access, { value }]) => access === losing && !TEMPORARY.test(value) && !isDisposable(value.replace(/^\/+/, '')),
  )
}
