import { anyPiece } from '../../names.ts'
import { literal } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

/** All that a reader may take from each module. */
const PURE = {
  sys: 'std(?:in|out|err)|exit',
  json: 'loads?|dumps?|JSONDecodeError',
  re: 'search|(?:full)?match|findall|finditer|sub|split|compile|escape|[A-Z]+',
  struct: '(?:un)?pack|unpack_from|calcsize',
  zlib: 'crc32|adler32|(?:de)?compress',
}
const MODULE = `(?:${Object.keys(PURE).join('|')})`
/** `import json, sys`, at the start of a statement and with nothing after it. */
const PURE_IMPORT = new RegExp(String.raw`(?<=^|[;\n]) *import ${MODULE}(?:, ?${MODULE})* *(?=$|[;\n])`, 'g')
const PURE_MEMBER = anyPiece(
  Object.entries(PURE)
    .map(([module, members]) => String.raw`\b${module}\.(?:${members})\b`)
    .join(' '),
  'g',
)
/** `open('a.json')`, `open("a.png", "rb")` or `open('a', encoding='utf-8')`. Its path is too plain to hide code. */
const OPEN_TO_READ =
  /(?<![\w.])open\((["'])([\w./@-]+)\1(?:, ?(["'])r[bt]?\3)?(?:, ?(?:encoding|errors)=(["'])[\w-]+\4)*\)/g
/** What could reach a file or other code. Strings are searched too, since an f-string holds code. */
const IMPURE = anyPiece(String.raw`
  \b(import|${MODULE}|exec|eval|compile|breakpoint|help|license|globals|locals|vars|buffer|detach)\b
  (?<!["'])\bopen\b attr\b __ _frame\b`)

export const inspectPython = (args: Arguments): Finding | undefined => asReader(args) ?? asUnpacker(args)

/** `python -m zipfile -e a.zip out` */
function asUnpacker({ launched: [module, option, archive, into] }: Arguments): Finding | undefined {
  const format = /^(zip|tar)file$/.exec(module?.value ?? '')?.[1] as 'zip' | 'tar' | undefined
  return format && archive && /^(-e|--extract)$/.test(option!.value)
    ? { unpacks: { format, archive, into } }
    : undefined
}

/** Code reads if it can reach only its input and the files that it names: `python3 -c 'print(open("a").read())'`. */
function asReader(args: Arguments): Finding | undefined {
  const [code] = args.valuesOf('-c')
  if (code?.kind !== 'literal' || args.flags.length > 1) return undefined
  const reads = Array.from(code.value.matchAll(OPEN_TO_READ), ([, , path]) => literal(path!))
  if (reads.length === 0 && !code.value.includes('sys.stdin')) return undefined
  // Python reads `ｅxec` as `exec`.
  const rest = code.value
    .replace(OPEN_TO_READ, '()')
    .normalize('NFKC')
    .replace(PURE_IMPORT, '')
    .replace(PURE_MEMBER, '')
  // A binary file's `raw` leads to a class that can open any file.
  return IMPURE.test(rest) || (reads.length > 0 && /\braw\b/.test(rest))
    ? undefined
    : { changes: false, reads, shows: true }
}
