import { anyPiece, nameSet } from '../../names.ts'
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
  \bdb\.[\w.]{1,80}(\("\d+"\))?\.(drop|remove)\( \.(drop|del|delete)(?=\(\)) \b(db|session)\.delete\( ::(truncate|destroy|drop\w*)\(
  (::|DB::table)[^\n;]{0,200}->(delete|truncate)\(`)
/** Calls of a cloud's SDK: `s3.delete_bucket(…)`, `new DeleteObjectCommand(…)`, `stripe.Customer.delete(…)`. */
const DELETES = anyPiece(String.raw`
  \.(delete|terminate|purge)_?(bucket|objects?|table|instances|db\w+|stack|cluster|queue|topic|secret|function|user|repo\w*|index|collection|blobs?|namespace\w*)\(
  \bnew\s(Delete|Terminate)\w+Command\( \b(stripe|indices|buckets?|objects)\b[\w.()]{0,60}\.del(ete)?\(`)
/** In these, `"3"` stands for the fourth string. */
const SQL_CALL =
  /\b(?:exec\w*|query\w*|run|raw|sql|prepare|statement|\$executeRaw\w*)\s?\(?\s*(?:text\()?(?:[frb]?"(\d+)"|(?<=\()(\w+)[,)])/gi
const ASSIGNMENT = /\b(\w+)\s?=\s?[frb]?"(\d+)"/g
const REQUEST = /\b(\w+)\.(delete|put)\(\s*(?:f?"(\d+)")?/g
const HTTP_CLIENTS = nameSet('requests httpx axios got ky')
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

  const variables = new Map(Array.from(code.matchAll(ASSIGNMENT), ([, name, at]) => [name, at]))
  const calls = source.includes(':memory:') ? [] : [...code.matchAll(SQL_CALL)]
  const statements = calls.map(([, at, name]) => text(at ?? variables.get(name)))
  const data = statements.map(destructiveStatement).find(Boolean) ?? callIn(code, LOSES_DATA)
  if (data) return { danger: found('data', data), commands }
  const request = [
    ...[...code.matchAll(REQUEST)]
      .filter(([, client, , url]) => HTTP_CLIENTS.has(client!) || /^https?:/.test(text(url)))
      .map(([, , method, url]) => [method!.toUpperCase(), text(url)] as const),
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
