// How a call or a grant is written down.
import { below } from '../analysis/paths.ts'
import { maskSecrets } from '../analysis/secrets.ts'
import type { Allowance, Denial, Question, Request } from './call.ts'
import type { CardEntry, DecisionEntry, GrantEntry, HeldGrant, Mode, RevokeEntry, Scope } from './entry.ts'
import { escalationOf } from './mode.ts'
import type { Context } from './state.ts'

/** A glob can name any number of files, and an entry stays small. */
const MOST_FILES = 100

export function cardEntry(request: Request, { permission, budget }: Question, mode: Mode): CardEntry {
  return { kind: 'card', ...factsOf(request, mode), permission: permission !== undefined, budget: budget !== undefined }
}

export function decisionEntry(request: Request, result: Allowance | Denial, mode: Mode): DecisionEntry {
  const { by, rule, source, reason, grants, outcome } = result
  const runs = result.kind === 'run'
  return {
    kind: 'decision',
    ...factsOf(request, mode),
    verdict: outcome ? 'ask' : runs ? 'allow' : 'deny',
    by,
    counted: runs && result.counted,
    cause: runs ? undefined : result.cause,
    rule: rule && maskSecrets(rule),
    source,
    reason: by === 'rule' ? reason && maskSecrets(reason) : undefined,
    grants,
    outcome,
  }
}

export function grantEntry(
  terms: Omit<HeldGrant, 'id' | 'scope' | 'time'>,
  scope: Scope,
  context: Context,
): GrantEntry {
  return { kind: 'grant', id: context.newId(), ...terms, scope, time: context.time }
}

export function revokeEntry({ id, pattern, scope }: HeldGrant, time: number): RevokeEntry {
  return { kind: 'revoke', id, pattern, scope, time }
}

/** The files that a call is known to change, from the workspace if they are in it. */
export function filesOf({ analysis: { targets, place } }: Pick<Request, 'analysis'>): string[] {
  return targets.slice(0, MOST_FILES).map(path => below(place.workspace, path.replaceAll('\\', '/'), place) || path)
}

function factsOf(request: Request, mode: Mode): Omit<CardEntry, 'kind' | 'permission' | 'budget'> {
  const { callId, agent, label, analysis, risks } = request
  const files = filesOf(request)
  return {
    callId,
    agent,
    label: label && maskSecrets(label),
    tool: analysis.toolName,
    summary: analysis.summary,
    sandbox: mode.sandbox,
    policy: mode.policy,
    channel: mode.channel,
    directory: analysis.place.directory,
    escalation: escalationOf(analysis, mode),
    files: files.length > 0 ? files : undefined,
    risks,
  }
}
