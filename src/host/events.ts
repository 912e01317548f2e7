import type { SessionEvent, UserMessage } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Prompt } from '../ledger/budget.ts'
import { entryOf } from './carrier.ts'
import type { Fact } from '../ledger/entry.ts'

// Declared by dsh packages that a profile need not have.
declare module '@deepseek-ai/dsh-session/types' {
  interface SessionEventMap {
    'sandbox/mode': { mode: string }
  }
}

interface Source {
  kind: string
  plugin?: string
  principal?: object
  round?: number
}

/** What one of dsh's log events says to the folds, if anything. */
export function factOf(event: SessionEvent): Fact | undefined {
  switch (event.type) {
    case 'turn/start':
    case 'turn/end':
      return { kind: 'turn', turn: event.data.turn, running: event.type === 'turn/start' }
    case 'sandbox/mode':
      return { kind: 'sandbox', sandbox: event.data.mode }
    case 'approval/policy':
      return { kind: 'policy', policy: event.data.policy }
    case 'agent/inbox/spliced':
      return event.data.inserted.some(message => message.source?.kind === 'user') ? { kind: 'sent' } : undefined
    case 'user/message': {
      const prompt = promptOf(event.data)
      return prompt && { kind: 'prompted', from: prompt.from }
    }
    case 'session/end-seed':
      return { kind: 'reopened' }
    default:
      return entryOf(event)
  }
}

/** Undefined for notices and other context. A subagent's prompt passes for the user's, so ask only of a root's. */
export function promptOf(message: UserMessage): Prompt | undefined {
  const { kind, plugin, principal, round = 0 } = Object(message.source) as Source
  // dsh names a principal only for somebody who is not the owner.
  if (kind === 'im' || kind === 'webhook' || (kind === 'user' && principal)) return { from: 'guest' }
  if (kind === 'user') {
    return {
      from: 'user',
      text: message.content.flatMap(block => (block.type === 'text' ? [block.text] : [])).join('\n'),
    }
  }
  if (kind === 'goal' && round > 0) return { from: 'goal', round }
  return (plugin ?? kind) === 'schedule' ? { from: 'schedule' } : undefined
}
