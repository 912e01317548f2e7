import { Locator } from '../locations.ts'
import type { Directory, FilePart } from '../parts.ts'
import { withoutStrings } from '../programs/hazards/code.ts'
import { dynamic, literal } from '../shell/steps.ts'
import type { Word } from '../shell/steps.ts'
import type { Place } from '../types.ts'

// These match code whose strings are numbered, as in `open("0", "1")`.

/** A call's first argument, which may be a call itself: `path.join(root, "0")` in `(path.join(root, "0"), {…})`. */
const ARGUMENT = String.raw`\(\s*(?<path>(?:\([^()]{0,200}\)|[^,()\n]){1,200})`

const CALLS = {
  remove: [
    String.raw`\b(?:rmtree|remove_tree|rm_rf?|(?:rm|unlink|remove|emptyDir|rimraf)Sync)${ARGUMENT}`, // shutil.rmtree(a)
    String.raw`(?:\b(?:os|Deno|fs[ep]?|promises|File)\.|(?<![\w.]|function |def ))(?:rm|unlink|rimraf)${ARGUMENT}`, // fs.rm(a)
    String.raw`(?:\b(?:os|Deno|fse?)\.remove|\bFile\.delete|(?:File|Directory)\]::Delete)${ARGUMENT}`, // os.remove(a)
    String.raw`\bPath${ARGUMENT}\)\.unlink\(`, // Path(a).unlink()
    String.raw`(?<![\w.])(?!os|fs)(?<path>\w+)\.unlink\((?:\)|missing_ok)`, // file.unlink()
    String.raw`\bunlink (?<path>"\d+")`, // Perl's unlink "a"
  ],
  write: [
    String.raw`\b(?:writeFile(?:Sync)?|writeTextFile|file_put_contents|WriteAll\w+)${ARGUMENT}`, // fs.writeFileSync(a, …)
    String.raw`\bPath${ARGUMENT}\)\.write_`, // Path(a).write_text(…)
  ],
  read: [
    String.raw`\b(?:readFile(?:Sync)?|readTextFile|File\.read|dotenv_values|file_get_contents|ReadAll\w+)${ARGUMENT}`, // fs.readFileSync(a)
    String.raw`\bPath${ARGUMENT}\)(?:\.expanduser\(\))?\.read_`, // Path(a).read_text()
  ],
}
const PATTERNS = Object.entries(CALLS).flatMap(([access, sources]) =>
  sources.map(source => [access as keyof typeof CALLS, new RegExp(source, 'g')] as const),
)
/** Python's `open(a)` and `open(a, "w")`. */
const OPEN = new RegExp(String.raw`\bopen${ARGUMENT}(?:,\s*(?:mode=)?"(?<mode>\d+)")?`, 'g')
/** The strings, home folders and variables that a path is made of, but not the functions that join them. */
const PIECE = /"(\d+)"|(home(?:dir)?\(\))|(?<![\w.])([$\w.]+)(?![\w.("])/g
/** `console.log(process.env)` or `print(dict(os.environ))` */
const PRINTS_ENVIRONMENT = /(print|console\.\w+)\(([\w.]{1,40}\()?(process\.env|os\.environ|dotenv_values\(\))[),]/
const MAX_FILES = 100

/** The files that inline code plainly removes, writes or reads. */
export function filesInCode(source: string, directory: Directory, place: Place): FilePart[] {
  const { code, text } = withoutStrings(source)
  const uses = new Map<string, [keyof typeof CALLS, string]>()
  const use = (access: keyof typeof CALLS, path = ''): unknown => uses.set(`${access} ${path}`, [access, path])
  for (const [access, pattern] of PATTERNS) for (const { groups } of code.matchAll(pattern)) use(access, groups!.path)
  for (const { groups } of code.matchAll(OPEN)) {
    const mode = text(groups!.mode)
    if (!/^[ax]/.test(mode)) use(mode.startsWith('w') ? 'write' : 'read', groups!.path)
  }

  /** A variable counts as the string that it is given, if it is given one once. */
  function valueOf(name: string): string {
    const given = [
      ...code.matchAll(new RegExp(String.raw`(?<![\w.])${name.replace(/[$.]/g, '\\$&')}\s*=(?!=)(.*)`, 'g')),
    ]
    const index = given.length === 1 ? /^\s*(?:Path\()?r?"(\d+)"\)?\s*(;|$)/.exec(given[0]![1]!)?.[1] : undefined
    return index === undefined ? `\${${name.replace('$', '')}}` : text(index)
  }

  function wordOf(path: string): Word {
    const pieces = Array.from(path.matchAll(PIECE), ([, index, home, name]) =>
      home ? '~' : name ? valueOf(name) : text(index),
    )
    const value = pieces
      .join(path.includes('+') ? '' : '/')
      .replace(/(?<!\$)\{/g, '${')
      .replace(/^\$PWD\b/, '.')
    return value === '' || value.includes('$') ? dynamic(value || '${…}') : literal(value)
  }

  const locator = new Locator(place)
  const files = [...uses.values()].slice(0, MAX_FILES).map(([access, path]) => [access, wordOf(path)] as const)
  if (source.includes('dotenv') && PRINTS_ENVIRONMENT.test(code)) files.push(['read', literal('.env')])
  return files.map(([access, word]) => locator.file('implied', access, word, { directory }))
}
