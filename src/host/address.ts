import type { Context } from '@deepseek-ai/cordis'
import { serviceOf } from './service.ts'

/** Where dsh's web server answers, in a profile that has one. A call to it could make grants in the user's name. */
export function ownUrlsOf(ctx: Context): string[] {
  const port: number | undefined = serviceOf(ctx, 'webServer')?.port
  if (port === undefined) return []
  const advertised: string | undefined = serviceOf(ctx, 'webApp')?.getAdvertisedUrl()
  return [`http://127.0.0.1:${port}`, ...(advertised ? [advertised] : [])]
}
