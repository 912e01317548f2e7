import { createReadStream } from 'node:fs'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import type { PostToolDecision, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Analysis } from '../analysis/facts.ts'
import { kindOf } from '../analysis/disk.ts'
import { real, resolve } from '../analysis/paths.ts'
import { foldersSearched } from '../analysis/risk/searches.ts'
import { shown } from '../analysis/risk/zones.ts'
import { decide } from '../ledger/decide.ts'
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

  async function withhold(
    exec: ToolExecution,
    result: ToolExecutionResult,
    next: () => Promise<PostToolDecision>,
  ): Promise<PostToolDecision> {
    const own = analysisOf(exec)
    const search = own?.tool === 'job_output' ? jobs.get(own.arguments.job_id) : own
    if (!search || !exec.agent || result.isError || !isSearch(search)) return next()
    const { jobId } = Object(result.value)
    if (jobId) jobs.set(jobId, search)

    const situation = store.ledgerOf(exec.agent).situation()
    const sieve = new Sieve(
      guardedFor(search, async path => {
        const facts = await lookAt({ tool: 'read', arguments: { file_path: path } }, search.place, situation)
        return decide({ callId: '', ...facts }, situation.state, situation.context).kind === 'run'
      }),
    )
    const value = (await sieve.value(result.value)) as Value
    // The later listeners would save the whole result to a file that the agent can read.
    if (sieve.files.size === 0) return next()
    const { risks } = MESSAGES[situation.context.settings.locale]
    const files = [...sieve.files].map(path => shown(path, search.place))
    const note = risks.withheld(risks.list(files.length > MAX_NAMED ? [...files.slice(0, MAX_NAMED), '…'] : files))
    return { kind: 'accept', value: withNote(value, note) }
  }

  store.ctx.on('tools/post-execute', withhold, { global: true, prepend: true })
}

const isSearch = ({ kind, parts }: Analysis): boolean =>
  kind === 'search' || parts.some(part => foldersSearched(part).length > 0)

function guardedFor(
  { parts, files, start, place, kind }: Analysis,
  mayRead: (path: string) => Promise<boolean>,
): Guarded {
  const folders = new Set([start.path, ...parts.flatMap(part => (part.kind === 'command' ? part.folders : []))])
  // A file that the call names has been decided on with the call.
  const named = (kind === 'search' ? files.slice(0, 1) : files).filter(
    ({ word, access }) => access === 'read' && word.kind === 'literal',
  )
  const decided = new Set(named.flatMap(({ locations }) => locations.map(location => location.real)))
  const seen = new Map<string, string | undefined>()
  return async name => {
    if (seen.has(name)) return seen.get(name)
    seen.set(name, undefined)
    for (const path of [...folders].map(folder => resolve(folder, name, place))) {
      if (kindOf(path) === 'file' && !decided.has(real(path, place)) && !(await mayRead(path))) seen.set(name, path)
    }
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
    return typeof spillPath === 'string' && (await this.isClean(spillPath)) ? { ...fields, spillPath } : fields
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
