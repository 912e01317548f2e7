import { statSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'

declare module '@deepseek-ai/cordis' {
  interface Events {
    'hmr/config-update-failed'(file: string, error: Error): void
  }
}

export interface RejectedConfig {
  file: string
  problem: string
}

/**
 * When a config file fails to reload, dsh keeps the last good config without a word. Returns a way to ask for the
 * rejection that stands now.
 */
export function watchRejectedConfig(
  ctx: Context,
  report: (rejected: RejectedConfig) => void,
): () => RejectedConfig | undefined {
  let last: { rejected: RejectedConfig; modified?: number } | undefined
  ctx.on('hmr/config-update-failed', (file, error) => {
    last = { rejected: { file, problem: rootCauseOf(error) }, modified: modifiedAt(file) }
    report(last.rejected)
  })
  // Undoing the edit raises no event, so a rejection stands for as long as the file is untouched.
  return () => (last && modifiedAt(last.rejected.file) === last.modified ? last.rejected : undefined)
}

function modifiedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs
}

function rootCauseOf(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(rootCauseOf).join('\n')
  if (!(error instanceof Error)) return String(error)
  return error.cause === undefined ? error.message : rootCauseOf(error.cause)
}
