import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-user-approval'

export interface ApprovalAsked {
  id: string
  toolName: string
  callId?: string
  /** The asker's own words, which may quote a secret. */
  reason?: string
}

export interface ApprovalDecided {
  id: string
  outcome: string
}

/** One half of the pair that dsh logs for each of its own approvals. */
export function approvalOf(event: SessionEvent): ApprovalAsked | ApprovalDecided | undefined {
  return event.type === 'approval/asked' || event.type === 'approval/decided' ? event.data : undefined
}
