import { useEffect, useState } from 'react'

const INTERVAL_MS = 1000

export interface Polled<Value> {
  /** The last value that loaded, which stays while a later load fails. */
  value?: Value
  problem?: string
  refresh(): void
}

/** Loads at once, whenever `load` changes, and every second while the page can be seen. */
export function usePolled<Value>(load: () => Promise<Value>): Polled<Value> {
  const [state, setState] = useState<Omit<Polled<Value>, 'refresh'>>({})
  const [refreshes, setRefreshes] = useState(0)
  useEffect(() => {
    let current = true
    let timer: ReturnType<typeof setTimeout> | undefined
    const poll = async (): Promise<void> => {
      try {
        if (document.hidden) return
        const value = await load()
        if (current) setState({ value })
      } catch (error) {
        if (current) setState(({ value }) => ({ value, problem: (error as Error).message }))
      } finally {
        if (current) timer = setTimeout(poll, INTERVAL_MS)
      }
    }
    void poll()
    return () => {
      current = false
      clearTimeout(timer)
    }
  }, [load, refreshes])
  return { ...state, refresh: () => setRefreshes(count => count + 1) }
}
