import { anyPiece } from '../../names.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

/** `import json, sys`, at the start of a statement and with nothing after it. */
const PURE_IMPORT = /(?<=^|[;\n]) *import (?:json|sys|re)(?:, ?(?:json|sys|re))* *(?=$|[;\n])/g
/** All that a filter may take from those modules. */
const PURE_MEMBER =
  /\b(?:sys\.(?:std(?:in|out|err)|exit)|json\.(?:loads?|dumps?|JSONDecodeError)|re\.(?:search|match|findall|sub|split))\b/g
/** What could reach a file or other code. Strings are searched too, since an f-string holds code. */
const IMPURE = anyPiece(String.raw`
  \b(import|json|sys|re|exec|eval|compile|breakpoint|help|license|globals|locals|vars|buffer|detach)\b
  (?<!["'])\bopen\b attr\b __ _frame\b`)

/** A filter of its input reads, if it can't reach anything else: `… | python3 -c 'import json, sys; print(…)'`. */
export function inspectPython(args: Arguments): Finding | undefined {
  const [code] = args.valuesOf('-c')
  if (code?.kind !== 'literal' || args.flags.length > 1 || !code.value.includes('sys.stdin')) return undefined
  // Python reads `ｅxec` as `exec`.
  const rest = code.value.normalize('NFKC').replace(PURE_IMPORT, '').replace(PURE_MEMBER, '')
  return IMPURE.test(rest) ? undefined : { changes: false }
}
