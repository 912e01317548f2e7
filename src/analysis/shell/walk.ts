import type { Breakdown } from '../facts.ts'
import type { Locator } from '../locations.ts'
import type { Directory } from '../parts.ts'
import { Commands } from './commands.ts'
import { PowerShellNotLoaded } from './powershell/grammar.ts'
import { foldersOf } from './state.ts'
import type { Result, ShellState } from './state.ts'
import type { Shell } from './steps.ts'

type Walked = Pick<Breakdown, 'parts' | 'directory' | 'directoryOnFailure' | 'tooLarge'>

/** A script's commands and redirects in the order that they would run, and where it leaves its shell. */
export function walk(source: string, shell: Shell, start: Directory, locator: Locator): Walked {
  const commands = new Commands(locator)
  const { parts } = commands
  const state = { directory: start, previous: undefined, pushed: [], environment: [], variables: new Map() }
  let result: Result | undefined
  try {
    result = commands.script(source, state, {
      place: locator.place,
      shell,
      depth: 0,
      branch: '',
      captured: new Map(),
      input: undefined,
    })
  } catch (error) {
    if (error instanceof PowerShellNotLoaded) throw error
    parts.splice(0, Infinity, { kind: 'unknown', role: 'change', text: source })
  }
  if (!result || commands.tooLarge) return { parts, directory: null, directoryOnFailure: null, tooLarge: true }

  const mayMakeFolders = parts.some(part => part.role === 'change')
  const endOf = ({ directory }: ShellState): string | null | undefined => {
    if (directory === start) return undefined
    const folders = foldersOf(directory)
    const [only, other] =
      folders.length === 1 || mayMakeFolders ? folders : folders.filter(folder => locator.look(folder).is === 'folder')
    return directory.known && only !== undefined && other === undefined ? only : null
  }
  const { ok, failed } = result
  return { parts, directory: endOf(ok.ended ? failed : ok), directoryOnFailure: endOf(failed.ended ? ok : failed) }
}
