import { existsSync, readFileSync, statSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import { patchFilesOf, profileOf, slipIn } from './profile.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    'hmr/config-update-failed'(file: string, error: Error): void
  }
}

const ROW_IDS = /^[ {-]*"?id"?: *["']?([\w-]+)/gm

export interface RejectedConfig {
  file: string
  problem: string
}

/**
 * dsh says nothing when a config file fails to reload, or holds a row that it has no use for. Returns a way to ask for
 * the rejection that stands now.
 */
export function watchRejectedConfig(
  ctx: Context,
  dshHome: string,
  report: (rejected: RejectedConfig) => void,
): () => RejectedConfig | undefined {
  let last: { rejected: RejectedConfig; modified?: number } | undefined
  ctx.on('hmr/config-update-failed', (file, error) => {
    last = { rejected: { file, problem: rootCauseOf(error) }, modified: modifiedAt(file) }
    report(last.rejected)
  })
  const ignored = ignoredRow(ctx, dshHome)
  if (ignored) report(ignored)
  // Undoing the edit raises no event, so a rejection stands for as long as the file is untouched.
  return () => (last && modifiedAt(last.rejected.file) === last.modified ? last.rejected : ignoredRow(ctx, dshHome))
}

/** What is wrong with the row that this plugin was loaded from, if anything. */
export function slipInOwnRow(ctx: Context): string | undefined {
  return slipIn((ctx.fiber as { entry?: { options: object } }).entry?.options ?? {})
}

/** Reported but never thrown: when a reload fails, dsh loads the old config again while the file is still wrong. */
function ignoredRow(ctx: Context, dshHome: string): RejectedConfig | undefined {
  const profile = profileOf(ctx)
  const files = profile ? patchFilesOf(dshHome, profile).filter(file => existsSync(file)) : []
  for (const file of files) {
    const ids = [...readFileSync(file, 'utf8').matchAll(ROW_IDS)].map(([, id]) => slipIn({ id }))
    const problem = ids.find(Boolean)
    if (problem) return { file, problem }
  }
  const problem = slipInOwnRow(ctx)
  return problem === undefined ? undefined : { file: 'cordis.patch.yml', problem }
}

function modifiedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs
}

function rootCauseOf(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(rootCauseOf).join('\n')
  if (!(error instanceof Error)) return String(error)
  return error.cause === undefined ? error.message : rootCauseOf(error.cause)
}
