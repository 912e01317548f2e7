import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react'
import type { Query } from '../audit/tab-view.ts'
import type { Api } from './api.ts'
import { Decisions } from './decisions.tsx'
import type { Translate } from './dsh.ts'
import { Grants } from './grants.tsx'
import { usePolled } from './poll.ts'

interface Props {
  t: Translate
  api: Api
  sessionId: string
}

/** Polls, since another dsh process may change the workspace's grants and no event would say so. */
export function Tab({ t, api, sessionId }: Props): ReactNode {
  const [query, setQuery] = useState<Query>({ filter: 'all', search: '' })
  const [revokeProblem, setRevokeProblem] = useState<string>()
  const load = useCallback(() => api('grant-ledger.view', { sessionId, ...query }), [api, sessionId, query])
  const { value: view, problem, refresh } = usePolled(load)

  // The tabs share one scroller, which the chat leaves at its end.
  const top = useRef<HTMLDivElement>(null)
  useEffect(() => void top.current?.scrollIntoView(), [])

  const revoke = async (id: string): Promise<void> => {
    try {
      await api('grant-ledger.revoke', { sessionId, id })
      setRevokeProblem(undefined)
    } catch (error) {
      setRevokeProblem((error as Error).message)
    }
    refresh()
  }

  const searchFor = (search: string): void => setQuery({ filter: 'all', search })

  const alerts = [
    problem && t('alert.load', { problem }),
    revokeProblem && t('alert.revoke', { problem: revokeProblem }),
    ...(view?.damage ?? []).map(damage => t('alert.damage', damage)),
  ]
  return (
    <div className="gl-tab" ref={top}>
      {alerts.map(
        (text, index) =>
          text && (
            <p className="gl-alert" role="alert" key={index}>
              {text}
            </p>
          ),
      )}
      {view && (
        <>
          <Grants t={t} grants={view.grants} onRevoke={revoke} onSearch={searchFor} />
          <Decisions t={t} page={view.decisions} query={query} onQuery={setQuery} />
        </>
      )}
    </div>
  )
}
