import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import type { ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Analysis } from '../analysis/facts.ts'
import { kindOf } from '../analysis/disk.ts'
import { real, resolve } from '../analysis/paths.ts'
import { foldersSearched, operandFiles } from '../analysis/risk/searches.ts'
import { holds, shown } from '../analysis/risk/zones.ts'
import { decide } from '../ledger/decide.ts'
import type { Situation } from '../ledger/state.ts'
import { MESSAGES } from '../messages/index.ts'
import { lookAt } from '../store/look.ts'
import type { Store } from '../store/store.ts'

type Value = Exclude<ToolExecutionResult['value'], undefined>
/** The file that a name in a search's output stands for, if the agent may not read that unasked. */
type Guarded = (name: string) => Promise<string | undefined>

/** What follows a file's name in a search's output: `a.js:3:`, `a.js-2-` for context, or the end of a heading. */
const AFTER_NAME = /[-:\0]|$/g
const MAX_NAME_LENGTH = 1000
const MAX_NAMED = 5

/** Takes the lines of secret and denied files out of what a search of a folder finds, and says so. */
export function gateSearchResults(store: Store, analysisOf: (exec: ToolExecution) => Analysis | undefined): void {
  /** Searches that went on in the background, by their job's id. */
  const jobs = new Map<unknown, Analysis>()

  async function withhold(exec: ToolExecution, next: () => Promise<ToolExecutionResult>): Promise<ToolExecutionResult> {
    const result = await next()
    const own = analysisOf(exec)
    const search = own?.tool === 'job_output' ? jobs.get(own.arguments.job_id) : own
    if (!search || !exec.agent || result.isError || !isSearch(search)) return result
    const { jobId } = Object(result.value)
    if (jobId) jobs.set(jobId, search)

    const situation = store.ledgerOf(exec.agent).situation()
    const sieve = new Sieve(await guardedFor(search, situation))
    const value = (await sieve.value(result.value)) as Value
    if (sieve.files.size === 0) return result
    const { risks } = MESSAGES[situation.context.settings.locale]
    const files = [...sieve.files].map(path => shown(path, search.place))
    const note = risks.withheld(risks.list(files.length > MAX_NAMED ? [...files.slice(0, MAX_NAMED), '…'] : files))
    // dsh renders the result anew from its value.
    return { ...result, value: withNote(value, note) }
  }

  // Around the body, not after it, where other listeners would save or quote the whole result.
  store.ctx.on('tools/execute', withhold, { global: true })
}

const isSearch = ({ kind, parts }: Analysis): boolean =>
  kind === 'search' || parts.some(part => foldersSearched(part).length > 0)

async function guardedFor({ parts, files, start, place, kind }: Analysis, situation: Situation): Promise<Guarded> {
  async function ifRead(path: string): Promise<'run' | 'ask' | 'deny'> {
    const facts = await lookAt({ tool: 'read', arguments: { file_path: path } }, place, situation)
    return decide({ callId: '', ...facts }, situation.state, situation.context).kind
  }
  const searches = parts.filter(part => part.kind === 'command').filter(part => foldersSearched(part).length > 0)
  // A guarded file or folder that the call names has been allowed with the call.
  const allowed: string[] = []
  const named = kind === 'search' ? files.slice(0, 1) : searches.flatMap(operandFiles)
  for (const { real: path, candidate } of named.flatMap(file => file.locations)) {
    if (!candidate && (await ifRead(path)) !== 'run') allowed.push(path)
  }
  async function isGuarded(path: string): Promise<boolean> {
    const own = kindOf(path) === 'file' ? real(path, place) : undefined
    const verdict = own === undefined || allowed.includes(own) ? 'run' : await ifRead(path)
    return verdict === 'deny' || (verdict === 'ask' && !allowed.some(folder => holds(folder, own!, place)))
  }

  const folders = new Set([start.path, ...searches.flatMap(part => part.folders)])
  const seen = new Map<string, string | undefined>()
  return async name => {
    if (seen.has(name)) return seen.get(name)
    seen.set(name, undefined)
    for (const path of [...folders].map(folder => resolve(folder, name, place)))
      if (await isGuarded(path)) seen.set(name, path)
    return seen.get(name)
  }
}

/** Goes through a tool's result, whatever its shape on this host. */
class Sieve {
  readonly files = new Set<string>()
  private guarded: Guarded

  constructor(guarded: Guarded) {
    this.guarded = guarded
  }

  async value(value: unknown): Promise<unknown> {
    if (typeof value === 'string') return (await this.lines(value.split('\n'))).join('\n')
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) {
      const kept = []
      for (const item of value) if (!(await this.hides(item?.path))) kept.push(item)
      return kept
    }
    const { spillPath, ...fields } = value as Record<string, unknown>
    // Only the end of a long output is kept, and its first line may have lost its file's name.
    if (fields.truncated && typeof fields.text === 'string') fields.text = fields.text.replace(/^.*\n?/, '')
    for (const [key, field] of Object.entries(fields)) fields[key] = await this.value(field)
    return typeof spillPath === 'string' && (await this.isClean(spillPath).catch(() => false))
      ? { ...fields, spillPath }
      : fields
  }

  private async lines(lines: Iterable<string> | AsyncIterable<string>): Promise<string[]> {
    const kept: string[] = []
    let heading: string | undefined
    for await (const line of lines) {
      const plain = stripVTControlCharacters(line).trimEnd()
      if (!/^\d+[-:]|^--$/.test(plain)) heading = undefined
      const name = heading ?? (await this.nameIn(plain))
      // A name alone is part of a listing, or a heading over numbered lines.
      if (name === plain) heading = name
      if (name === plain || !(await this.hides(name))) kept.push(line)
    }
    return kept
  }

  /** The name of a guarded file at the start of a line. */
  private async nameIn(line: string): Promise<string | undefined> {
    for (const { 0: separator, index } of line.slice(0, MAX_NAME_LENGTH).matchAll(AFTER_NAME)) {
      if (index > 0 && (await this.guarded(line.slice(0, index)))) return line.slice(0, index)
      // Past a colon comes the file's text, unless that was a drive's, as in `C:\a`.
      if (separator === ':' && index > 1) break
    }
    return undefined
  }

  private async hides(name: unknown): Promise<boolean> {
    const path = typeof name === 'string' ? await this.guarded(name) : undefined
    if (path) this.files.add(path)
    return path !== undefined
  }

  /** Whether the file that holds a long output's whole has nothing to withhold. */
  private async isClean(path: string): Promise<boolean> {
    const whole = new Sieve(this.guarded)
    await whole.lines(createInterface(createReadStream(path)))
    for (const file of whole.files) this.files.add(file)
    return whole.files.size === 0
  }
}

/** Adds the note where the model, or a program in `run_code`, reads the results. */
function withNote(value: Value, note: string): Value {
  if (typeof value === 'string') return `${value.trimEnd()}\n${note}`
  const fields = value as Record<string, Value>
  if (Array.isArray(fields.matches))
    return { matches: [{ path: '(withheld)', lineNumber: 0, line: note }, ...fields.matches] }
  const key = ['stderr', 'output', 'text'].find(name => name in fields)!
  return { ...fields, [key]: withNote(fields[key]!, note) }
}
