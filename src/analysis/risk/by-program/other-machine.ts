import type { CommandPart, Part } from '../../parts.ts'
import { filesNamed } from '../../programs/files.ts'
import { isSystemPath } from '../../programs/hazards/copies.ts'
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
  // Working as root is usual there, so what counts is the command that `sudo` runs.
  if (!part.changes || own?.hazard === 'root') return undefined
  const { words } = part.invocation
  const text = joinWords(words).value
  return own || losesFiles(part, text) ? behind(sender, text, own?.words ?? [words[0]!.value]) : undefined
}

/** As in `ssh box 'cat > /etc/app.conf'`. */
export function redirectOnOtherMachine(part: Part, sender: Invocation): Danger | undefined {
  const path = part.kind === 'unknown' ? part.replacesRemote : undefined
  return path && mayLast(path) ? behind(sender, `> ${path}`, [path]) : undefined
}

function behind(sender: Invocation, text: string, words: string[]): Danger | undefined {
  const isNewContainer = /^(run|create)$/.test(sender.subcommands.at(-1) ?? '') && !sender.has('-v', '--mount')
  const host = sender.operands[0]?.value
  return isNewContainer ? undefined : { hazard: 'otherMachine', words, target: host ? `${host}: ${text}` : text }
}

const mayLast = (path: string): boolean => !TEMPORARY.test(path) && !isDisposable(path.replace(/^\/+/, ''))

function losesFiles(part: CommandPart, text: string): boolean {
  const { program, identity, flags } = part.invocation
  if (identity.family === 'git') return DISCARDS_WORK.test(text)
  if (flags.some(flag => flag.option?.keeps)) return false
  const empties = program.work === 'replace' && !/^(copy|move|link|last)$/.test(program.files ?? '')
  return filesNamed(part).some(([access, { value }]) => {
    if (access === 'remove') return program.files !== 'move' && mayLast(value)
    // A copy or an edit is everyday work, except in the machine's own folders. `mkdir` and `touch` lose nothing.
    return access === 'write' && (empties ? mayLast(value) : program.files !== 'write' && isSystemPath(value))
  })
}
