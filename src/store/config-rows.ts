import { isDeepStrictEqual } from 'node:util'
import { distance } from 'fastest-levenshtein'
import { CONFIG_KEYS } from '../config.ts'
import { HANDLER_ID } from '../host/carrier.ts'
import type { Messages } from '../messages/index.ts'
import { Mistake } from '../mistake.ts'
import type { Path, Written } from '../schema.ts'
import type { YamlFile } from './yaml-file.ts'

export const ROW_ID = 'grant-ledger'

const ROW_KEYS = ['id', 'name', 'config', 'disabled', 'inject', 'intercept', 'isolate', 'group']

/** The plugin's config as it stands in a patch file, at `path`. */
export interface SavedConfig extends Written {
  file: string
  path: Path
}

type PatchRow = Record<string, unknown>
type Slip = { key: string; say(words: Messages['config']): string }

/**
 * The config that a patch file gives the plugin, if any. Throws a `Mistake` for a slip that dsh would pass over, and so
 * drop rules. `inForce` is the config that the file gave before, whose rules give away a row that has lost its id.
 */
export function savedIn(patch: YamlFile, inForce?: unknown): SavedConfig | undefined {
  const { file, lineOf } = patch
  const mistake = (path: Path, say: Slip['say']): Mistake =>
    new Mistake(({ config: words }) => words.atLine(lineOf(path), say(words)), file)

  const rows = rowsOf(patch)
  const lost = rows.some(([row]) => row.id === ROW_ID && 'config' in row) ? undefined : inForce
  let found: SavedConfig | undefined
  for (const [row, at] of rows) {
    const slip = row.id === ROW_ID ? slipInOwn(row) : slipInOther(row, lost)
    if (slip) throw mistake([...at, slip.key], slip.say)
    if (row.id !== ROW_ID || !('config' in row)) continue
    const dropped = ruleDropped(found?.value, row.config)
    if (dropped) throw mistake(at, words => words.secondRow(dropped))
    const path = [...at, 'config']
    found = { file, path, value: row.config, lineOf: within => lineOf([...path, ...within]) }
  }
  return found
}

/** A deny or ask rule of one config that would go if another replaced it. */
export function ruleDropped(config: unknown, replacement: unknown): string | undefined {
  const lost = rulesOf(config, 'deny').filter(rule => !holds(replacement, 'deny', rule))
  lost.push(...rulesOf(config, 'ask').filter(rule => !holds(replacement, 'ask', rule)))
  return lost.length > 0 ? JSON.stringify(lost[0]) : undefined
}

function rowsOf({ value, file }: YamlFile): [PatchRow, Path][] {
  if (!Array.isArray(value) || !value.every(isMapping))
    throw new Mistake(({ config: words }) => (value === null ? words.empty : words.notRows), file)
  return value.flatMap((row, index): [PatchRow, Path][] =>
    Array.isArray(row.insert)
      ? row.insert.map((inserted, at) => [Object(inserted), [index, 'insert', at]])
      : [[row, [index]]],
  )
}

function slipInOwn(row: PatchRow): Slip | undefined {
  if (row.name && row.name !== HANDLER_ID) return { key: 'name', say: words => words.wrongName(String(row.name)) }
  const stray = Object.keys(row).find(key => !ROW_KEYS.includes(key))
  return stray === undefined ? undefined : { key: stray, say: words => words.stray(stray) }
}

function slipInOther(row: PatchRow, lost: unknown): Slip | undefined {
  const id = row.id ? String(row.id) : undefined
  const keys = [...Object.keys(row), ...Object.keys(Object(row.config))]
  const namesNoOtherPlugin = !row.name || row.name === HANDLER_ID
  const hasOurKeys = keys.some(key => CONFIG_KEYS.includes(key))
  const hasLostRules = rulesOf(row.config, 'deny').some(rule => holds(lost, 'deny', rule))
  const isOurs = namesNoOtherPlugin && (id === undefined ? hasOurKeys : resemblesOurId(id) || hasLostRules)
  return isOurs ? { key: 'id', say: words => words.wrongId(id) } : undefined
}

/** `dsh-grant-ledger`, `grant_ledger`, `GrantLedger`, `grant-leger`. */
function resemblesOurId(id: string): boolean {
  return distance(id.toLowerCase().replace(/^dsh|[^a-z]/g, ''), 'grantledger') <= 2
}

function holds(config: unknown, list: 'deny' | 'ask', rule: unknown): boolean {
  return rulesOf(config, list).some(held => isDeepStrictEqual(held, rule))
}

function rulesOf(config: unknown, list: 'deny' | 'ask'): unknown[] {
  return [Object(config)[list] ?? []].flat()
}

function isMapping(value: unknown): value is PatchRow {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
