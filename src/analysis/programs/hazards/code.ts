import { anyPiece } from '../../names.ts'
import { commandLine } from '../words.ts'
import type { Danger, Hazard } from './hazard.ts'
import { isDevServer } from './requests.ts'
import { destructiveStatement } from './statements.ts'

/** A string of Python, JavaScript, Ruby or PHP, or a comment line. One left open still matches, to keep this linear. */
const STRING = anyPiece(
  String.raw`"""[^]*?(?:"""|$) '''[^]*?(?:'''|$) "(?:[^"\\\n]+|\\[^])*"? '(?:[^'\\\n]+|\\[^])*'? \x60[^\x60]*\x60?
  (?<=(?:^|\n)[\x20\t]{0,40})(?:#|//).*`,
  'g',
)

/** Calls that empty a database: `db.users.drop()`, `User.objects.filter(…).delete()`, `User.destroy_all`. */
const LOSES_DATA = anyPiece(String.raw`
  \.(drop_?(all|database|collection|table|indexes)|(delete|update)_?(many|one)|flush_?(all|db))\( \.(destroy|delete)_all\b
  \bdb\.[\w.]{1,80}(\("\d+"\))?\.(drop|remove)\( \w\.drop\(\) \b(db|session)\.delete\( \.objects\b[^\n;]{0,200}\.delete\( ::(truncate|destroy|drop\w*)\(
  (::|DB::table)[^\n;]{0,200}->(delete|truncate)\(`)
/** Calls of a cloud's SDK: `s3.delete_bucket(…)`, `new DeleteObjectCommand(…)`, `stripe.Customer.delete(…)`. */
const DELETES = anyPiece(String.raw`
  \.(delete|terminate|purge)_?(bucket|objects?|table|instances|db\w+|stack|cluster|queue|topic|secret|function|user|repo\w*|index|blobs?|namespace\w*)\(
  \bnew\s(Delete|Terminate)\w+Command\( \b(stripe|indices|buckets?|objects)\b[\w.()]{0,60}\.del(ete)?\(`)
/** In these, `"3"` stands for the fourth string. */
const SQL_CALL =
  /\b(?:exec\w*|query\w*|run|raw|sql|prepare|statement|\$executeRaw\w*)\s?\(?\s*(?:text\()?[frb]?"(\d+)"/gi
const REQUEST = /\b(?:requests|httpx|axios|got|ky)\.(delete|put)\(\s*(?:f?"(\d+)")?/g
const FETCH = /\b(?:fetch|Request)\(\s*(?:f?"(\d+)")?[^;]{0,200}?\bmethod\s?[:=]\s?"(\d+)"/g
const SHELL_CALL =
  /\b(?:system|popen|exec(?:File)?(?:Sync)?|spawn(?:Sync)?|shell_exec|subprocess\.\w+)\s?\(((?:[\s,[]{0,20}f?"\d+"){1,30})/g

/** Code in which each string and comment is replaced by its index, as in `print("0")`, and the way back to its text. */
export function withoutStrings(source: string): { code: string; text(index: string | undefined): string } {
  const strings: string[] = []
  const code = source.replace(STRING, quoted => {
    const quote = /^("""|'''|.)/.exec(quoted)![0].length
    return `"${strings.push(quoted.slice(quote, -quote)) - 1}"`
  })
  return { code, text: index => strings[Number(index)] ?? '' }
}

/** What inline code plainly does. Text in its strings counts only where it is handed to a call that runs it. */
export function readCode(source: string): { danger: Danger | undefined; commands: string[] } {
  const { code, text } = withoutStrings(source)
  const commands = [...code.matchAll(SHELL_CALL)].map(([, list]) => commandLine(list!.match(/\d+/g)!.map(text)))

  const statements = source.includes(':memory:') ? [] : [...code.matchAll(SQL_CALL)].map(([, at]) => text(at))
  const data = statements.map(destructiveStatement).find(Boolean) ?? callIn(code, LOSES_DATA)
  if (data) return { danger: found('data', data), commands }
  const request = [
    ...Array.from(code.matchAll(REQUEST), ([, method, url]) => [method!.toUpperCase(), text(url)] as const),
    ...Array.from(code.matchAll(FETCH), ([, url, method]) => [text(method).toUpperCase(), text(url)] as const),
  ].find(([method, url]) => /^(DELETE|PUT)$/.test(method) && !isDevServer(url))
  const target = request?.join(' ').trim() ?? callIn(code, DELETES)
  return { danger: target ? found(request?.[0] === 'PUT' ? 'overwrite' : 'delete', target) : undefined, commands }
}

const found = (hazard: Hazard, target: string): Danger => ({ hazard, words: [target], target })

/** The call that matches, with the name of its object: `db.users.drop`. */
function callIn(code: string, pattern: RegExp): string | undefined {
  const match = pattern.exec(code)
  if (!match) return undefined
  const object = /[\w.]{0,60}$/.exec(code.slice(Math.max(0, match.index - 60), match.index))![0]
  return (object + match[0]).replace(/"\d+"/g, '…').replace(/\($/, '')
}
