// How a call or a grant is written down.
import type { Analysis } from '../analysis/analyze.ts'
import { below } from '../analysis/paths.ts'
import { maskSecrets } from '../analysis/secrets.ts'
import { summaryOf } from '../analysis/summary.ts'
import type { Allowance, Denial, Question, Request } from './call.ts'
import type { CardEntry, DecisionEntry, GrantEntry, HeldGrant, Mode, RevokeEntry, Scope, TrustEntry } from './entry.ts'
import { escalationOf } from './mode.ts'
import type { RepositoryPolicy } from './settings.ts'
import type { Context } from './state.ts'

/** A glob can name any number of files, and an entry stays small. */
const MOST_FILES = 100

export function cardEntry(request: Request, { permission, budget }: Question, mode: Mode): CardEntry {
  return {
    kind: 'card',
    ...factsOf(request, mode, permission?.part),
    permission: permission !== undefined,
    budget: budget !== undefined,
  }
}

export function decisionEntry(request: Request, result: Allowance | Denial, mode: Mode): DecisionEntry {
  const { by, rule, source, reason, grants, outcome } = result
  const { creates } = request.analysis
  const runs = result.kind === 'run'
  return {
    kind: 'decision',
    ...factsOf(request, mode, result.part),
    verdict: outcome ? 'ask' : runs ? 'allow' : 'deny',
    by,
    counted: runs && result.counted,
    cause: runs ? undefined : result.cause,
    rule: rule && maskSecrets(rule),
    source,
    reason: by === 'rule' ? reason && maskSecrets(reason) : undefined,
    creates: runs && creates.length > 0 ? creates.slice(0, MOST_FILES) : undefined,
    grants,
    outcome,
  }
}

export function grantEntry(
  terms: Omit<HeldGrant, 'id' | 'scope' | 'time'>,
  scope: Scope,
  context: Context,
): GrantEntry {
  return { kind: 'grant', id: context.newId(), ...terms, folder: context.folder, scope, time: context.time }
}

export function trustEntry({ file, digest }: RepositoryPolicy, time: number): TrustEntry {
  return { kind: 'trust', file, digest, time }
}

export function revokeEntry({ id, pattern, scope }: Omit<HeldGrant, 'time'>, time: number): RevokeEntry {
  return { kind: 'revoke', id, pattern, scope, time }
}

/** The files that a call is known to change, from the workspace if they are in it. */
export function filesOf({ targets, place }: Analysis): string[] {
  return targets.slice(0, MOST_FILES).map(path => below(place.workspace, path.replaceAll('\\', '/'), place) || path)
}

function factsOf(request: Request, mode: Mode, part = -1): Omit<CardEntry, 'kind' | 'permission' | 'budget'> {
  const { callId, agent, label, analysis, risks } = request
  const files = filesOf(analysis)
  return {
    callId,
    agent,
    label: label && maskSecrets(label),
    tool: analysis.toolName,
    summary: summaryOf(analysis, analysis.parts[part]),
    sandbox: mode.sandbox,
    policy: mode.policy,
    channel: mode.channel,
    directory: analysis.place.directory,
    escalation: escalationOf(analysis, mode),
    files: files.length > 0 ? files : undefined,
    risks,
  }
}
