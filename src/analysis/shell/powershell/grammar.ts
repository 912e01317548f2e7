import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import type { Node, Parser } from 'web-tree-sitter'

export class PowerShellNotLoaded extends Error {}

const GRAMMAR = 'tree-sitter-powershell.wasm'
/** The parser reports progress every hundred or so steps. Recovery from errors can take very many. */
const MAX_PROGRESS_REPORTS = 3000

/** `null` once loading has failed. */
let parser: Parser | null | undefined
let loading: Promise<void> | undefined

/** Never rejects: without the grammar, scripts that need it are not understood. */
export function loadPowerShell(): Promise<void> {
  return (loading ??= createParser().then(
    created => void (parser = created),
    () => void (parser = null),
  ))
}

async function createParser(): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter')
  const [grammar] = await Promise.all([readGrammar(), Parser.init()])
  return new Parser().setLanguage(await Language.load(grammar))
}

/** The build puts the file beside the bundle. In a checkout it is still in its package. */
function readGrammar(): Promise<Uint8Array> {
  return readFile(new URL(GRAMMAR, import.meta.url)).catch(() =>
    readFile(createRequire(import.meta.url).resolve(`tree-sitter-powershell/${GRAMMAR}`)),
  )
}

/** The tree lives in wasm memory, so it is lent to `read` and then freed. */
export function withTree(source: string, read: (root: Node) => void): void {
  if (parser === undefined) throw new PowerShellNotLoaded()
  let reports = 0
  const tree = parser?.parse(source, null, { progressCallback: () => ++reports > MAX_PROGRESS_REPORTS })
  if (!tree) {
    parser?.reset()
    throw new RangeError('The script could not be parsed')
  }
  try {
    read(tree.rootNode)
  } finally {
    tree.delete()
  }
}
