import { anyName } from '../../names.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

/** A property such as `StartTime` begins with a verb too. */
const ACTING_MEMBER = anyName(String.raw`
  \$.* Replace
  (Delete|Remove|Kill|Stop|Start|Restart|Close|Move|Copy|Create|Save|Set|Write|Append|Invoke|Dispose|Clear)\w*
  (Encrypt|Decrypt|Pause|Terminate|Install|Uninstall|Open|Send|Run|Exec|Disable|Enable|Reset|Update|Rename|Reboot)\w*`)
const PROPERTY_ENDING = /(time|handle|type|date|ed|path|name)$/i
const IN_MEMORY_TYPE = anyName(String.raw`
  PS(Custom)?Object Collections\..+ Text\..+ Xml(\.XmlDocument)? IO\.(File|Directory)Info Uri Version Random
  Security\.Principal\..+`)

export function listsItems(args: Arguments): Finding {
  const paths = [...args.valuesOf('-path'), ...args.operands.slice(0, 1)]
  const filter = args.valuesOf('-filter')[0] ?? args.valuesOf('-include')[0]
  if (!filter) return { lists: paths }
  return {
    lists: [
      { value: `${paths[0]?.value ?? '.'}/${filter.value}`, kind: paths[0]?.kind === 'dynamic' ? 'dynamic' : 'glob' },
    ],
  }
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
  return acts ? { hidden: '' } : undefined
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
