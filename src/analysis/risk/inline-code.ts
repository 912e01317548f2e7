import { Locator } from '../locations.ts'
import type { Directory, FilePart } from '../parts.ts'
import type { Access } from '../programs/files.ts'
import { dynamic, literal } from '../shell/steps.ts'
import type { Word } from '../shell/steps.ts'
import type { Place } from '../types.ts'

/** A call's first argument, past what only turns it into a path: `'a'` in `os.path.expanduser('a'), True)`. */
const ARGUMENT = String.raw`\s*\(\s*(?:[\w.]*(?:expanduser|abspath|resolve|Path|str)\()?([^,)\n]{1,300})`
/** `shutil.rmtree(x)`, `fs.rmSync(x)`, `[IO.File]::Delete(x)`, and `Path(x).unlink()`. */
const REMOVES = new RegExp(
  String.raw`(?:\b(?:rmtree|remove_tree|rm_rf?|(?:rm|rmdir|unlink|remove|emptyDir|rimraf)Sync|(?<![\w)]\.)(?:unlink|rm|rimraf)|(?:os|Deno)\.(?:remove|unlink)|(?:fsp?|promises)\.(?:rm|unlink|remove)|File\.delete)|IO\.(?:File|Directory)\]::Delete)${ARGUMENT}|\bPath${ARGUMENT}\)\.unlink\(`,
  'gi',
)
/** `open(x)` unless for writing, `fs.readFileSync(x)`, `[IO.File]::ReadAllText(x)`, and `Path(x).read_text()`. */
const READS = new RegExp(
  String.raw`\b(?:open|readFile(?:Sync)?|readTextFile|File\.read|file_get_contents|ReadAll\w+)${ARGUMENT}(?=\)|,(?!\s*['"][wax]))|\bPath${ARGUMENT}\)(?:\.expanduser\(\))?\.read_`,
  'g',
)
const MAX_CALLS = 100

export const removedByCode = (code: string, directory: Directory, place: Place): FilePart[] =>
  filesIn(code, REMOVES, 'remove', directory, place)

export const readByCode = (code: string, directory: Directory, place: Place): FilePart[] =>
  filesIn(code, READS, 'read', directory, place)

function filesIn(code: string, calls: RegExp, access: Access, directory: Directory, place: Place): FilePart[] {
  const given = [...new Set(Array.from(code.matchAll(calls), match => (match[1] ?? match[2]!).trim()))]
  // A name such as `tmpdir` says what it holds.
  const words = given
    .slice(0, MAX_CALLS)
    .filter(text => !/^\$?\w*(tmp|temp(?!l))/i.test(text))
    .map(text => wordOf(text, code))
  if (given.length > MAX_CALLS) words.push(dynamic('$…'))
  return words.map(word => new Locator(place).file('implied', access, word, { directory }))
}

/** A string, or a variable that is given one string once. */
function wordOf(text: string, code: string): Word {
  const assigned = /^\w+$/.test(text)
    ? [...code.matchAll(new RegExp(String.raw`\b${text}\s*=(?!=)\s*([^;\n]*)`, 'g'))]
    : []
  const value = /^r?(['"`])([^'"`$]*)\1$/.exec(assigned.length === 1 ? assigned[0]![1]!.trim() : text)?.[2]
  return value === undefined ? dynamic(`\${${text}}`) : literal(value)
}
