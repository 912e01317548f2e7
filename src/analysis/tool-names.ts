import { nameSet } from './names.ts'
import type { Access } from './programs/files.ts'
import type { Effect } from './types.ts'

// What a tool that the table lacks does, as far as its name tells.

const READING_VERBS = nameSet('get read find show describe lookup inspect fetch grep glob')
/** Reading verbs that may also be the subject of another verb, as in `search_index_sync`. */
const READING_NOUNS = nameSet('list search view count browse stat status diff preview')

const CHANGING_WORDS = nameSet(`
  and or then create update delete remove write set add edit put send execute exec apply replace insert upsert drop move
  rename mark clear reset save upload install uninstall kill stop start restart close cancel purge destroy modify publish
  submit approve reject unlock toggle download append pop click tap press fill drag dismiss accept rebuild reindex
  regenerate generate recompute reload flush wipe erase truncate prune evict invalidate expire revoke rotate enable
  disable activate deactivate assign unassign attach detach subscribe unsubscribe register unregister migrate optimize
  vacuum compact restore revert rollback reopen retry rerun resume pause terminate resolve ack acknowledge consume
  dequeue enqueue configure duplicate reorder promote evaluate eval navigate`)

/** Those that are also nouns, and so harmless after a reading verb: `get_workflow_run`, `list_merge_requests`. */
const NOUNS_TOO = nameSet(`
  run post patch merge push deploy lock change archive import export sync build refresh commit comment reply invite
  grant transfer trigger copy clone share upgrade cleanup clean repair login logout`)

/** After its subject, as in `git_status` or `issue_read`. */
const FINAL_READ = /^(git_(status|diff|log|show)(_(un)?staged)?|(issue|pull_request|file)_read)$/
/** `browse` also names browser tools, which act on a page: it reads only in `browse_url` or `browse_files`. */
const BROWSES = /^browse(_(\w+s|url|page|web|site|dir|directory|folder|catalog|repo|repository))?$/

const REMOVING_VERBS = nameSet('delete remove rm unlink')
const MOVING_VERBS = nameSet('move rename')
const EDITING_VERBS = nameSet('edit update replace insert append patch')
const REPLACING_VERBS = nameSet('write create save copy')
const DESTINATION = /dest|target|new|^to/i

/** A change, unless its name plainly only reads. */
export function guessEffect(name: string): Effect {
  const words = wordsOf(name)
  const verb = words.findIndex(word => READING_VERBS.has(word) || READING_NOUNS.has(word))
  const isNoun = (at: number): boolean => at > verb && (READING_VERBS.has(words[verb]!) || at < words.length - 1)
  const changes = words.some((word, at) => CHANGING_WORDS.has(word) || (NOUNS_TOO.has(word) && !isNoun(at)))
  // Further on, a verb is more likely a noun, as in `empty_trash_list`. One word before it may be a product's name.
  const leads = verb === 0 || (verb === 1 && /^(get|search|describe|find|list_)/.test(words.slice(1).join('_')))
  const whole = words.join('_')
  return (leads && !changes && (words[0] !== 'browse' || BROWSES.test(whole))) || FINAL_READ.test(whole)
    ? 'read'
    : 'change'
}

/** What a changing tool does to the file in one of its arguments. */
export function guessUse(name: string, argument: string): { access: Access; replaces?: boolean; moved?: boolean } {
  const words = wordsOf(name)
  const has = (verbs: Set<string>): boolean => words.some(word => verbs.has(word))
  const isDestination = DESTINATION.test(argument)
  // `delete_lines` and `rename_symbol` only edit their file.
  const isWhole = /^(files?|dir|director(y|ies)|folders?|paths?|delete|remove|rm|unlink|move|rename)$/.test(
    words.at(-1)!,
  )
  if (has(MOVING_VERBS) && isWhole)
    return { access: isDestination ? 'write' : 'remove', replaces: isDestination, moved: true }
  if (has(REMOVING_VERBS) && isWhole) return { access: 'remove' }
  if (words.includes('copy') && !isDestination) return { access: 'read' }
  if (has(EDITING_VERBS) || has(MOVING_VERBS) || has(REMOVING_VERBS)) return { access: 'write' }
  return has(REPLACING_VERBS)
    ? { access: 'write', replaces: !/^(dir|folder)/.test(words.at(-1)!) }
    : { access: 'unknown' }
}

/** The words of a tool's own name, without its MCP server's. */
function wordsOf(name: string): string[] {
  const own = name.startsWith('mcp__') ? name.slice(name.indexOf('__', 5) + 2) : name
  return own
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z0-9]+/)
}
