import { execFile } from 'node:child_process'
import { readFile, stat } from 'node:fs/promises'
import { promisify } from 'node:util'
import type { CommandPart } from '../parts.ts'
import { real, resolve } from '../paths.ts'
import type { Unpacking } from '../programs/program.ts'
import type { Place } from '../types.ts'
import { isDisposable } from './disposable.ts'
import type { Action } from './targets.ts'
import { inProject, isTemporary } from './zones.ts'

const run = promisify(execFile)

const OPTIONS = {
  tar: { list: (archive: string) => ['-tf', archive], print: (archive: string) => ['-xOf', archive, '--'] },
  unzip: { list: (archive: string) => ['-Z1', archive], print: (archive: string) => ['-p', archive] },
}
/** Each of these could add options. In an ASCII locale, tar would escape names. */
const ENVIRONMENT = { TAR_OPTIONS: undefined, UNZIP: undefined, UNZIPOPT: undefined, LC_ALL: 'C.UTF-8' }
const MAX_BYTES = 32 * 1024 * 1024
const MAX_NAMES = 20_000
const MAX_COMPARED = 500

/** The files that unpacking an archive would replace with something else. Its own program lists it. */
export async function unpackingActions(part: CommandPart, place: Place, timeLimit: number): Promise<Action[]> {
  const { archive, into, program } = part.finding!.unpacks!
  if (!part.directory.known || [archive, into].some(word => word?.kind === 'dynamic')) return []
  const [file, folder] = [archive.value, into?.value ?? '.'].map(path =>
    real(resolve(part.directory.path, path, place), place),
  )
  const isWorthless = isTemporary(folder!, place) || isDisposable(inProject(folder!, place) ?? '')
  if (isWorthless || place.kindOf?.(folder!) !== 'folder' || !(await stat(file!).catch(() => undefined))?.isFile())
    return []

  const options = {
    env: { ...process.env, ...ENVIRONMENT },
    signal: AbortSignal.timeout(timeLimit),
    maxBuffer: MAX_BYTES,
    windowsHide: true,
  }
  const { list, print } = OPTIONS[program]
  try {
    const { stdout } = await run(program, list(file!), options)
    const landings = landingsOf(stdout.split(/\r?\n/), part.finding!.unpacks!, folder!, place)
    if (landings.size === 0) return []
    if (landings.size <= MAX_COMPARED) {
      const packed = run(program, [...print(file!), ...landings.keys()], { ...options, encoding: 'buffer' })
      // Unpacking the same archive again loses nothing.
      if (
        await packed.then(
          ({ stdout }) => holdTogether([...landings.values()], stdout),
          () => false,
        )
      )
        return []
    }
    return [...landings.values()].map(root => ({ does: 'replace', target: { root, isNamed: true } }))
  } catch (error) {
    // What is no archive, or has no program, can't be unpacked either.
    const isTooLarge = options.signal.aborted || error instanceof RangeError
    return isTooLarge ? [{ does: 'unresolved', word: archive.value }] : []
  }
}

/** The names that would land on a file, each with that file's path. */
function landingsOf(names: string[], { members, strip }: Unpacking, folder: string, place: Place): Map<string, string> {
  const isTaken = (name: string): boolean =>
    members.length === 0 || members.some(({ value }) => /[$*?[]/.test(value) || name.startsWith(value))
  const files = names.filter(name => name && !name.endsWith('/') && isTaken(name))
  const byTop = Map.groupBy(files, name => stripped(name, strip).split('/')[0]!)
  // Most archives bring a folder of their own, which isn't there yet.
  const near = [...byTop].flatMap(([top, own]) => (place.kindOf?.(`${folder}/${top}`) === 'missing' ? [] : own))
  if (near.length > MAX_NAMES) throw new RangeError('Too many names')
  const landings = near.map(name => [name, resolve(folder, `./${stripped(name, strip)}`, place)] as const)
  return new Map(landings.filter(([, path]) => place.kindOf?.(path) === 'file'))
}

function stripped(name: string, strip: number): string {
  const pieces = name.split('/').filter(Boolean)
  const kept = strip === Infinity ? pieces.slice(-1) : pieces.slice(strip)
  return kept.filter(piece => piece !== '.').join('/')
}

/** Whether the files, end to end, hold just these bytes. */
async function holdTogether(paths: string[], bytes: Buffer): Promise<boolean> {
  const stats = await Promise.all(paths.map(path => stat(path)))
  if (!stats.every(each => each.isFile()) || stats.reduce((sum, { size }) => sum + size, 0) !== bytes.length)
    return false
  return Buffer.concat(await Promise.all(paths.map(path => readFile(path)))).equals(bytes)
}
