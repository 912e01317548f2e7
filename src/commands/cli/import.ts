import { dirname, resolve } from 'node:path'
import { homedir } from 'node:os'
import type { Command } from 'commander'
import * as z from 'zod'
import { MESSAGES, type Locale } from '../../messages/index.ts'
import { Mistake } from '../../mistake.ts'
import { mend } from '../../rules/claude.ts'
import { addItem, isComment, type Listed } from '../../rules/list.ts'
import { spellingOf } from '../../rules/text.ts'
import { checked, shapesIn } from '../../schema.ts'
import { readNamed } from '../../store/yaml-file.ts'
import { print, warn } from './terminal.ts'

const LISTS = ['deny', 'ask', 'allow'] as const
const KNOWN_LISTS: string[] = [...LISTS, 'additionalDirectories']

type List = (typeof LISTS)[number]
type Permissions = { [Key in List]?: string[] | null }

export function defineImport(command: Command, locale: Locale): Command {
  const words = MESSAGES[locale].rules.import
  return command
    .description(words.description)
    .argument('<settings.json...>', words.files)
    .action(async (files: string[]) => {
      const settings = files.map(file => ({ file, ...checked(settingsIn, { file, value: readJson(file) }) }))
      const policy: Record<List, string[]> = { deny: [], ask: [], allow: [] }
      for (const { file, permissions } of settings) {
        if (!LISTS.some(list => permissions?.[list]?.length)) warn(words.noRules(file))
        for (const [key, value] of Object.entries(permissions ?? {}))
          if (Array.isArray(value) && !KNOWN_LISTS.includes(key)) warn(words.unknownList(file, key))
        for (const list of LISTS)
          policy[list].push(...(permissions?.[list] ?? []).flatMap(rule => imported(rule, list, file, locale)))
      }
      const lists = LISTS.map(list => [list, [...new Set(policy[list])]])
      // The YAML library is of no use to most commands.
      const { stringify } = await import('yaml')
      await print(stringify(Object.fromEntries(lists), { lineWidth: 0 }))
    })
}

function readJson(file: string): unknown {
  const text = readNamed(file).replace(/^\uFEFF/, '')
  try {
    return JSON.parse(text.trim() ? text : '{}')
  } catch (error) {
    const line = /\(line (\d+)/.exec((error as Error).message)?.[1]
    throw new Mistake(({ config, rules }) => config.atLine(Number(line), rules.import.notJson), file)
  }
}

function settingsIn(locale: Locale): z.ZodType<{ permissions?: Permissions | null }> {
  const { expecting } = shapesIn(locale)
  const { expected } = MESSAGES[locale].rules
  const list = z.array(z.string(expecting(expected.rule)), expecting(expected.list)).nullish()
  const permissions = z.looseObject({ deny: list, ask: list, allow: list }, expecting(expected.settings))
  return z.object({ permissions: permissions.nullish() }, expecting(expected.settings))
}

/** The rule as a policy should have it, if at all. What differs is said on stderr. */
function imported(written: string, list: List, file: string, locale: Locale): string[] {
  const words = MESSAGES[locale].rules.import
  if (isComment(written)) return []
  const listed: Listed = { rules: [], skipped: [] }
  try {
    addItem(listed, written, list === 'allow' ? 'allow' : 'forbid')
    if (listed.skipped[0]) throw listed.skipped[0].why
  } catch (error) {
    if (!(error instanceof Mistake)) throw error
    warn(words.leftOut(file, list, error.in(locale)))
    return []
  }
  const rule = anchored(list === 'allow' ? written.trim() : mended(written.trim()), file)
  if (rule !== written.trim()) warn(words.changed(file, written, rule))
  return [rule]
}

function mended(rule: string): string {
  if (!rule.endsWith(')')) return rule
  const spelling = spellingOf(rule)
  const { name, pattern } = mend(spelling)
  return name === spelling.name && pattern === spelling.pattern ? rule : `${name}(${pattern})`
}

/** In the user's own settings, `/plans` starts in the folder of that file. */
function anchored(rule: string, file: string): string {
  const isUsers = dirname(resolve(file)) === resolve(homedir(), '.claude')
  return isUsers ? rule.replace(/^(Read|Edit|Write)\(\/(?!\/|Users\/|home\/|etc\/|tmp\/|var\/)/, '$1(~/.claude/') : rule
}
