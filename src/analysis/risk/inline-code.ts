import { Locator } from '../locations.ts'
import type { Directory, FilePart } from '../parts.ts'
import { resolve } from '../paths.ts'
import { commandLine } from '../programs/words.ts'
import { literal } from '../shell/steps.ts'
import type { Place } from '../types.ts'
import { CodePaths } from './code-paths.ts'

// These match code whose strings are numbered, as in `open("0", "1")`.

const EXPRESSION = String.raw`(?:\([^()]{0,200}\)|[^,()\n]){1,200}`
/** A call's first argument, which may be a call itself: `path.join(root, "0")` in `(path.join(root, "0"), {…})`. */
const ARGUMENT = String.raw`\(\s*(?<path>${EXPRESSION})`

const CALLS = {
  remove: [
    String.raw`\b(?:rmtree|remove_tree|rm_rf?|(?:rm|unlink|remove|emptyDir|rimraf)Sync)${ARGUMENT}`, // shutil.rmtree(a)
    String.raw`(?:\b(?:os|Deno|fs[ep]?|promises|File)\.|(?<![\w.]|function |def ))(?:rm|unlink|rimraf)${ARGUMENT}`, // fs.rm(a)
    String.raw`(?:\b(?:os|Deno|fse?)\.remove|\bFile\.delete|(?:File|Directory)\]::Delete)${ARGUMENT}`, // os.remove(a)
    String.raw`\bPath${ARGUMENT}\)\.unlink\(`, // Path(a).unlink()
    String.raw`(?<![\w.])(?!os|fs)(?<path>\w+)\.unlink\((?:\)|missing_ok)`, // file.unlink()
    String.raw`\bunlink (?:[^;\n]{0,200}?(?=glob ))?(?<path>(?:glob )?"\d+")`, // Perl's unlink "a"
  ],
  write: [
    String.raw`\b(?:writeFile(?:Sync)?|writeTextFile|file_put_contents|WriteAll\w+)${ARGUMENT}`, // fs.writeFileSync(a, …)
    String.raw`\bPath${ARGUMENT}\)\.write_`, // Path(a).write_text(…)
  ],
  read: [
    String.raw`\b(?:readFile(?:Sync)?|readTextFile|File\.read|dotenv_values|file_get_contents|ReadAll\w+)${ARGUMENT}`, // fs.readFileSync(a)
    String.raw`\bPath${ARGUMENT}\)(?:\.expanduser\(\))?\.read_`, // Path(a).read_text()
    String.raw`(?<![\w.])(?<path>\w+)\.read_(?:text|bytes)\(`, // file.read_text()
    String.raw`(?:\.read|createReadStream|StreamReader\]::new)${ARGUMENT}`, // config.read(a)
    String.raw`(?:^|log\(|stringify\()require${ARGUMENT}`, // console.log(require(a))
    String.raw`\bopen[ (](?:my )?\$\w+, ?"\d+", ?(?<path>"\d+")`, // Perl's open my $file, "<", "a"
  ],
}
const PATTERNS = Object.entries(CALLS).flatMap(([access, sources]) =>
  sources.map(source => [access as keyof typeof CALLS, new RegExp(source, 'g')] as const),
)
/** Python's `open(a)` and `open(a, "w")`. */
const OPEN = new RegExp(String.raw`\bopen${ARGUMENT}(?:,\s*(?:mode=)?"(?<mode>\d+)")?`, 'g')
const SECOND = String.raw`,\s*(?<to>${EXPRESSION})`
/** `.extractall(a)`, some way after the archive is opened. */
const EXTRACT_ALL = String.raw`[^]{0,500}?\.extractall\((?:path=)?(?<to>[^,()\n]{0,200})`
/** Calls that take a file to another, by the command that does the same. */
const TRANSFERS = Object.entries({
  'cp FROM TO': [
    String.raw`(?:\bshutil\.copy(?:2|file)?|\bcopyFile(?:Sync)?|FileUtils\.cp|File\]::Copy|(?<![\w.])copy)${ARGUMENT}${SECOND}`, // shutil.copy(a, b)
  ],
  'cp -rT FROM TO': [String.raw`\b(?:copytree|cpSync|copySync)${ARGUMENT}${SECOND}`], // fs.cpSync(a, b)
  'mv FROM TO': [
    String.raw`(?:\bshutil\.move|\bos\.(?:replace|rename)|\brenameSync|\b(?:fs|File)\.rename|File\]::Move)${ARGUMENT}${SECOND}`, // os.replace(a, b)
    String.raw`(?<![\w.])rename[ (](?<path>"\d+"), ?(?<to>"\d+")`, // Perl's rename "a", "b"
  ],
  'tar xf FROM -C TO': [String.raw`\btarfile\.open${ARGUMENT}${EXTRACT_ALL}`],
  'unzip -o FROM -d TO': [
    String.raw`\bZipFile${ARGUMENT}${EXTRACT_ALL}`,
    String.raw`ZipFile\]::ExtractToDirectory${ARGUMENT}${SECOND}(?=,)`, // Only a third argument makes it overwrite.
  ],
}).flatMap(([command, sources]) => sources.map(source => [command.split(' '), new RegExp(source, 'g')] as const))
/** `console.log(process.env)` or `print(dict(os.environ))` */
const PRINTS_ENVIRONMENT = /(print|console\.\w+)\(([\w.]{1,40}\()?(process\.env|os\.environ|dotenv_values\(\))[),]/
const MAX_FILES = 100

/** The files that inline code plainly removes, writes or reads. */
export function filesInCode(source: string, directory: Directory, place: Place): FilePart[] {
  const paths = new CodePaths(source)
  const { code, text } = paths
  const uses = new Map<string, [keyof typeof CALLS, string]>()
  const use = (access: keyof typeof CALLS, path = ''): unknown => uses.set(`${access} ${path}`, [access, path])
  for (const [access, pattern] of PATTERNS) for (const { groups } of code.matchAll(pattern)) use(access, groups!.path)
  for (const { groups } of code.matchAll(OPEN)) {
    const mode = text(groups!.mode)
    if (!/^[ax]/.test(mode)) use(mode.startsWith('w') ? 'write' : 'read', groups!.path)
  }

  const locator = new Locator(place)
  const files = [...uses.values()]
    .slice(0, MAX_FILES)
    .flatMap(([access, path]) => paths.of(path).map(word => [access, word] as const))
  if (source.includes('dotenv') && PRINTS_ENVIRONMENT.test(code)) files.push(['read', literal('.env')])
  return files.map(([access, word]) => locator.file('implied', access, word, { directory }))
}

/** Commands that do what inline code plainly does in copying, moving or unpacking files that are there already. */
export function transfersInCode(source: string, directory: Directory, place: Place): string[] {
  const paths = new CodePaths(source)
  return TRANSFERS.flatMap(([words, pattern]) =>
    [...paths.code.matchAll(pattern).take(MAX_FILES)].flatMap(({ groups }) => {
      const [from, to] = [paths.of(groups!.path!)[0]!, groups!.to ? paths.of(groups!.to)[0]! : literal('.')]
      // Writing a new file and moving it into place is an edit.
      const isThere =
        from.kind === 'literal' && place.kindOf?.(resolve(directory.path, from.value, place)) !== 'missing'
      if (!isThere || to.kind !== 'literal') return []
      return commandLine(words.map(word => (word === 'FROM' ? from.value : word === 'TO' ? to.value : word)))
    }),
  )
}
