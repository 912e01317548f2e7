import { readFileSync } from 'node:fs'
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type Document, type ParsedNode } from 'yaml'
import { Mistake } from '../mistake.ts'
import type { Path, Written } from '../schema.ts'

export interface YamlFile extends Written {
  file: string
  /** To edit the file and keep its comments. */
  document: Document
  /** The line of a key or item or, if it is absent, of the nearest thing that would hold it. */
  lineOf(path: Path): number | undefined
}

/** dsh's tag for a value that it computes. */
const EXPRESSION = 'tag:yaml.org,2002:js'

export class NotYaml extends Mistake {}

/** Throws a `Mistake` that names the file and the line, or Node's error if the file can't be opened. */
/** The text of a file that the user named, and so may have named wrongly. */
export function readNamed(file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch (error) {
    throw new Mistake(({ config: words }) => words.unreadable((error as NodeJS.ErrnoException).code!), file)
  }
}

export function parseYaml(text: string, file: string): YamlFile {
  // UTF-16 has a zero byte in every ASCII character.
  if (text.includes('\0')) throw new Mistake(({ config: words }) => words.notUtf8, file)
  const lineCounter = new LineCounter()
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line
  // dsh's parser skips a byte order mark, and ends a line at a lone carriage return.
  const document = parseDocument(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'), {
    customTags: [{ tag: EXPRESSION, resolve: (source: string) => source }],
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  })
  const malformed = (line: number | undefined, code: string, detail: string): Mistake =>
    new NotYaml(({ config: words }) => words.atLine(line, words.notYaml(code, detail)), file)

  const [error] = document.errors
  if (error) throw malformed(lineAt(error.pos[0]), error.code, error.message)
  const lineOf = (path: Path): number | undefined => {
    const offset = offsetOf(document.contents, path)
    return offset === undefined ? undefined : lineAt(offset)
  }
  try {
    return { file, document, lineOf, value: valueOf(document) }
  } catch (problem) {
    throw malformed(undefined, 'BAD_ALIAS', (problem as Error).message)
  }
}

/** A `!!js` value takes the form in which dsh holds it until it is computed. */
function valueOf(document: Document): unknown {
  const copy = document.clone()
  visit(copy, {
    Scalar(_key, node) {
      if (node.tag === EXPRESSION) node.value = { __jsExpr: node.value }
    },
  })
  return copy.toJS()
}

function offsetOf(node: ParsedNode | null | undefined, [step, ...rest]: Path): number | undefined {
  if (step === undefined) return undefined
  if (isSeq(node)) {
    const item = node.items[Number(step)]
    return offsetOf(item, rest) ?? (isNode(item) ? item.range[0] : undefined)
  }
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined
  return pair && (offsetOf(pair.value, rest) ?? pair.key.range[0])
}
