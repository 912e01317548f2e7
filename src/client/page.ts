import { createContext, useContext, useEffect, useState } from 'react'
import type { TabApi } from '../commands/tab/api.ts'
import type { Words } from '../messages/en/tab.ts'
import type { Locale } from '../messages/index.ts'
import type { Api } from './api.ts'
import { RETRY_MS, sleep, type Feed } from './feed.ts'

/** What every component of ours can reach. */
export interface Page {
  api: Api
  feed: Feed
  locale: Locale
  words: Words
  sessionId: string
  openSession(id: string): void
}

export const PageContext = createContext<Page | undefined>(undefined)

export const usePage = (): Page => useContext(PageContext)!

interface Live<Value> {
  /** The last value that loaded, which stays while a later load fails. */
  value?: Value
  problem?: string
}

/** The server's answer about this session, loaded again whenever something has changed. */
export function useLive<Name extends 'view' | 'rules' | 'budget'>(
  name: Name,
  request: Omit<Parameters<TabApi[Name]>[0], 'sessionId' | 'locale'>,
): Live<ReturnType<TabApi[Name]>> {
  const { api, feed, sessionId, locale } = usePage()
  const [live, setLive] = useState<Live<ReturnType<TabApi[Name]>>>({})
  const payload = JSON.stringify({ ...request, sessionId, locale })
  useEffect(() => {
    const stop = new AbortController()
    const follow = async (): Promise<void> => {
      while (!stop.signal.aborted) {
        const changed = feed.next()
        const loaded: typeof live = await api(name, JSON.parse(payload), stop.signal).then(
          value => ({ value }),
          (error: Error) => ({ problem: error.message }),
        )
        if (!stop.signal.aborted) setLive(({ value }) => ({ value, ...loaded }))
        await (loaded.value ? changed : sleep(RETRY_MS))
      }
    }
    void follow()
    return () => stop.abort()
  }, [api, feed, name, payload])
  return live
}
