import { breakDown } from './breakdown.ts'
import type { Analysis, Breakdown } from './facts.ts'
import { isProtected } from './protected.ts'
import { loadPowerShell, PowerShellNotLoaded } from './shell/powershell/grammar.ts'
import { summarize } from './summary.ts'
import { targetsOf } from './targets.ts'
import { canonicalToolName } from './tools.ts'
import type { Tool } from './tools.ts'
import type { Call, Place } from './types.ts'

export type { Analysis } from './facts.ts'

const ESCALATING_TOOLS = new Set<Tool['kind']>(['shell', 'file', 'editor', 'patch', 'program'])

/** Never rejects: what it can't read is a change that no wildcard covers. */
export async function analyze(call: Call, place: Place): Promise<Analysis> {
  try {
    return conclude(breakDown(call, place))
  } catch (error) {
    if (!(error instanceof PowerShellNotLoaded)) throw error
    await loadPowerShell()
    return conclude(breakDown(call, place))
  }
}

function conclude(call: Breakdown): Analysis {
  const { parts, place } = call
  const counts = parts.some(part => part.role === 'change')
  const files = parts.flatMap(part => (part.kind === 'file' ? part : part.kind === 'command' ? part.files : []))
  return {
    summary: summarize(call),
    effect: counts ? 'change' : 'read',
    counts,
    mcp: call.tool.startsWith('mcp__'),
    mcpServer: serverOf(call),
    bookkeeping: call.kind === 'bookkeeping',
    ungated: call.kind === 'agent',
    escalation: escalationOf(call),
    files,
    protected: isProtected(call, files, counts),
    ...targetsOf(parts, counts ? files : [], place),
    ...call,
  }
}

function escalationOf({ kind, arguments: { sandbox_permissions: mode } }: Breakdown): string | undefined {
  // dsh asks for this itself before every action, even one that only lists.
  if (kind === 'plugins') return 'danger-full-access'
  return ESCALATING_TOOLS.has(kind) && typeof mode === 'string' && mode ? mode : undefined
}

function serverOf({ tool, kind, arguments: { server } }: Breakdown): string | undefined {
  if (kind === 'resource' && typeof server === 'string') return canonicalToolName(server)
  return /^mcp__(.+?)__/.exec(tool)?.[1]
}
