import { anyName } from '../../names.ts'
import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'
import { commandLine } from '../words.ts'
import { below, some } from './lists.ts'

/** A property such as `StartTime` begins with a verb too. */
const ACTING_MEMBER = anyName(String.raw`
  \$.* Replace
  (Delete|Remove|Kill|Stop|Start|Restart|Close|Move|Copy|Create|Save|Set|Write|Append|Invoke|Dispose|Clear)\w*
  (Encrypt|Decrypt|Pause|Terminate|Install|Uninstall|Open|Send|Run|Exec|Disable|Enable|Reset|Update|Rename|Reboot)\w*`)
const PROPERTY_ENDING = /(time|handle|type|date|ed|path|name)$/i
const IN_MEMORY_TYPE = anyName(String.raw`
  PS(Custom)?Object Collections\..+ Text\..+ Xml(\.XmlDocument)? IO\.(File|Directory)Info Uri Version Random
  Security\.Principal\..+`)

export const listsItems = (args: Arguments): Finding => ({ lists: [...args.valuesOf('-path'), ...args.operands] })

/** A word, and the rest of the list that it starts. */
function listFrom(first: Word | undefined, { words }: Arguments): Word[] {
  const rest = first ? words.slice(words.indexOf(first) + 1) : []
  const end = rest.findIndex(word => !word.continues)
  return first ? [first, ...(end < 0 ? rest : rest.slice(0, end))] : []
}

/** The patterns that narrow what a cmdlet takes. */
export const filtersOf = (args: Arguments): Word[] =>
  [...args.valuesOf('-filter'), ...args.valuesOf('-include')].flatMap(word => listFrom(word, args))

export function listsChildren(args: Arguments): Finding {
  const operands = args.operands.filter(word => !word.continues)
  const paths = listFrom(args.valuesOf('-path')[0] ?? operands.shift(), args)
  const names = [...filtersOf(args), ...operands].map(word => word.value)
  const depth = args.has('-recurse', '-depth') ? '**/' : ''
  const found = paths.length === 0 ? below([], names, depth) : paths.flatMap(path => childrenOf(path, names, depth))
  return { lists: args.has('-exclude') ? some(found) : found }
}

/** A path is a folder to list, or a file, unless its last name has a wildcard, as in `src/*.log`. */
function childrenOf(path: Word, names: string[], depth: string): Word[] {
  const start = Math.max(path.value.lastIndexOf('/'), path.value.lastIndexOf('\\')) + 1
  const name = path.value.slice(start)
  if (!name.includes('*')) return [...below([path], names, depth), ...(names.length > 0 ? [] : some([path]))]
  return below([{ ...path, value: `${path.value.slice(0, start)}.` }], name === '*' ? names : [name], depth)
}

/** `% Delete` calls a method of each object, and `% $block` runs code from elsewhere. */
export function inspectForEach({ flags, operands }: Arguments): Finding | undefined {
  const given = [
    ...flags.flatMap(({ name, value }) => (name === '-throttlelimit' ? [] : (value ?? []))),
    ...operands.slice(0, 1),
  ]
  const acts = given.some(
    ({ value, kind }) => ACTING_MEMBER.test(value) && (kind === 'dynamic' || !PROPERTY_ENDING.test(value)),
  )
  if (!acts) return undefined
  return { hidden: '', alike: given.some(({ value }) => /^delete$/i.test(value)) ? 'rm "$item"' : undefined }
}

/** With no destination, it unpacks into a new folder. */
export function inspectExpandArchive(args: Arguments): Finding | undefined {
  const [archive, into = args.valuesOf('-destinationpath')[0]] = [...args.valuesOf('-path'), ...args.operands]
  if (!archive || !into || !args.has('-force')) return undefined
  const [from, to] = [archive, into].map(word => ({ ...word, value: word.value.replaceAll('\\', '/') }))
  return { unpacks: { format: 'zip', archive: from!, into: to } }
}

export function inspectNewObject(args: Arguments): Finding {
  const type = (args.valuesOf('-typename')[0] ?? args.operands[0])?.value ?? ''
  return { changes: !IN_MEMORY_TYPE.test(type.replace(/^System\./i, '')) }
}

/** For cmdlets that start a program or take code: their arguments are searched as text. */
export function hidesArguments({ words }: Arguments): Finding {
  const values = words.slice(1).map(word => word.value)
  return { hidden: values.filter(value => !/^-(Arg|File|Wait|NoNew)/i.test(value)).join(' ') }
}

/** It joins its list of arguments with spaces, and the program splits them again. */
export function inspectStartProcess(args: Arguments): Finding {
  const [program, second] = [...args.valuesOf('-path'), ...args.operands]
  const folder = args.valuesOf('-workingdirectory')[0]?.value.replaceAll('\\', '/') ?? '.'
  const given = listFrom(args.valuesOf('-argumentlist')[0] ?? second, args).flatMap(
    ({ value }) => value.match(/"[^"]*"|\S+/g) ?? [],
  )
  const words = [program?.value ?? '', ...given.map(piece => piece.replaceAll('"', ''))]
  return { ...hidesArguments(args), alike: `${commandLine(['cd', folder])} && ${commandLine(['command', ...words])}` }
}
