import { existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { isAlias, isMap, isSeq, type Document, type Node, type YAMLMap, type YAMLSeq } from 'yaml'
import type { Config } from '../config.ts'
import { Mistake } from '../mistake.ts'
import { fieldsOf, lineOf, valueOf, type Fields } from './config-fields.ts'
import { ROW_ID, savedIn } from './config-rows.ts'
import type { WatchedConfig } from './watched-config.ts'
import { parseYaml, type YamlFile } from './yaml-file.ts'

/**
 * Writes the fields that differ between `before` and `after` into the file in force, and puts it in force. The rest of
 * the file stays, comments too. Throws a `Mistake`, and writes nothing, if the file would then be rejected.
 */
export function saveFields(config: WatchedConfig, before: Fields, after: Fields): void {
  config.reload()
  const file = config.fileToEdit()
  const current = fieldsOf(config.config())
  const changed = Object.keys(after).filter(key => after[key] !== (before[key] ?? ''))
  const stale = changed.find(key => current[key] !== before[key])
  if (stale) throw new Mistake(({ config: words }) => words.changedMeanwhile(stale))

  const original = existsSync(file) ? readFileSync(file, 'utf8') : '[]\n'
  const yaml = parseYaml(original, file)
  const node = configNodeIn(yaml, config.config())
  const check = (): Config => config.check({ value: savedIn(parseYaml(String(yaml.document), file))?.value })
  for (const key of changed) set(yaml.document, node, key.split('.'), valueOf(key, after[key] ?? ''))

  // So that the file says 20 and true, not "20" and "true".
  const typed: Record<string, unknown> = check()
  for (const key of changed) if (['number', 'boolean'].includes(typeof typed[key])) node.set(key, typed[key])

  const text = yaml.document.toString({ lineWidth: 0 })
  replace(file, original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text)
  config.reload()
}

/** A new row starts from the config in force, since it will replace that whole. */
function configNodeIn(yaml: YamlFile, inForce: Config): YAMLMap {
  const { document } = yaml
  const rows = document.contents as YAMLSeq
  const path = savedIn(yaml)?.path ?? [rows.items.length, 'config']
  if (!rows.has(path[0])) {
    rows.flow &&= rows.items.length > 0
    rows.add(document.createNode({ id: ROW_ID }))
  }
  if (!isMap(document.getIn(path))) document.setIn(path, document.createNode(inForce))
  return document.getIn(path) as YAMLMap
}

function set(document: Document, node: YAMLMap, path: string[], value: unknown): void {
  const [key = '', ...inner] = path
  const old = node.get(key, true) as Node | undefined
  if (inner.length > 0) {
    if (!isMap(old)) node.set(key, document.createNode(isAlias(old) ? old.toJS(document) : {}))
    const holder = node.get(key) as YAMLMap
    set(document, holder, inner, value)
    if (holder.items.length === 0) node.delete(key)
  } else if (value === undefined) node.delete(key)
  else if (isSeq<Node>(old) && Array.isArray(value)) {
    // A rule that stays keeps its node, and so its comments.
    const kept = new Map(old.items.map(item => [lineOf(item.toJS(document)), item]))
    old.items = value.map(rule => kept.get(lineOf(rule)) ?? document.createNode(rule, { flow: true }))
  } else {
    const fresh = document.createNode(value)
    fresh.comment = old?.comment
    node.set(key, fresh)
  }
}

/** By a rename, so that neither dsh nor a crash finds half a file. A link stays a link. */
function replace(file: string, text: string): void {
  const mode = statSync(file, { throwIfNoEntry: false })?.mode
  const target = mode === undefined ? file : realpathSync(file)
  const draft = `${target}.${process.pid}.tmp`
  writeFileSync(draft, text, { mode: mode ?? 0o600, flush: true })
  renameSync(draft, target)
}
