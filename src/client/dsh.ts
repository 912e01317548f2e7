// The part of dsh's web client that this plugin uses. The packages that declare it differ between dsh versions.
import type { ComponentType } from 'react'
import type { Words } from './words.ts'

export type Translate = (key: keyof Words, values?: Record<string, string | number>) => string

export interface Rpc {
  call(
    channel: string,
    endpoint: string,
    payload: object,
  ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
}

/** What dsh passes to every component in a session's slot. */
export interface SlotProps {
  t: Translate
  useProjection<Value>(key: string): Value | undefined
}

interface SlotEntry<Injected> {
  name: string
  id: string
  order: number
  /** The namespace that `t` translates from. */
  locale: string
  label?(): string
  inject?(sessionId: string): Injected
}

export interface ClientContext {
  inject(services: string[], start: (ctx: ClientContext) => void): void
  effect(start: () => () => void): void
  connection: { rpc: Rpc }
  locale: {
    register(namespace: string, dictionaries: Record<string, Words>): () => void
    bind(namespace: string): Translate
  }
  slots: {
    /** Runs `fill` once the slot exists, which may be never. */
    inject(slot: string, fill: () => () => void): void
    register<Injected>(entry: SlotEntry<Injected>, component: ComponentType<SlotProps & Injected>): () => void
  }
}
