import { anyPiece, nameSet } from '../../names.ts'
import { joinWords } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'
import type { Finding } from '../program.ts'

const BODY = String.raw`(?:[^/\\]|\\.){0,1000}/`
/** Substitutions without the `e` flag, patterns where an operand is due, strings, variables and the rest. */
const TOKEN = anyPiece(
  String.raw`(?:s|tr|y)/${BODY}${BODY}[gimsxrd]* (?:m|(?<=(?:^|[(,~!&|{;]|\.\.|(?<![$@%\w])(?:if|unless|and|or|not|split))\s{0,8}))/${BODY}[gimsx]*
  "(?:[^"\\]|\\.){0,1000}" '[^'\\]{0,1000}' [$@%]\w+ \$[.&] && -> \w+ \S`,
  'g',
)
/** Code inside a string or a pattern: `@{[ … ]}`, `${\ … }`, `$a[ … ]`, `$a{ … }` and `(?{ … })`. */
const EMBEDDED_CODE = /[$@?*]\{|[$@]\w+(->|\{|\[(?!-?\d+\]))/
const PURE_WORDS = nameSet(`
  print printf say sprintf if unless else elsif and or not eq ne lt gt for foreach while next last exit eof my BEGIN END
  chomp length split join lc uc substr index reverse sort keys values scalar defined int`)
/** A whole pattern or string, a variable, a number or an operator. */
const PURE_TOKEN = /^(?:(?:s|tr|y|m)?\/.|["'].|[$@%].|\d+$|&&$|[-+*/%=!~<>|.,;:?(){}[\]]$)/s
/** Options that only shape the loop around the code, such as `-lane` and `-0777`. */
const LOOP_OPTION = /^-([nplaewF]|\d+)$/

/** A one-liner reads if every word of it is known to be pure. */
export function inspectPerl(args: Arguments): Finding | undefined {
  const code = joinWords(args.valuesOf('-e'))
  const isPure =
    args.has('-n', '-p') &&
    args.flags.every(({ name }) => LOOP_OPTION.test(name)) &&
    args.valuesOf('-F').every(({ value }) => value.length <= 2) &&
    // Perl opens a name such as `>a` or `rm a|` as the shell would.
    !args.operands.some(({ value }) => /[>|]/.test(value)) &&
    code.kind === 'literal' &&
    code.value.length <= 1000 &&
    !EMBEDDED_CODE.test(code.value.replace(/\$\w+\{\$\w+(\[\d+\])?\}/g, '')) &&
    !code.value.includes('ARGV') &&
    code.value.match(TOKEN)?.every(token => PURE_WORDS.has(token) || PURE_TOKEN.test(token))
  return isPure ? { changes: false } : undefined
}
