// The part of dsh's web client that this plugin uses. The packages that declare it differ between dsh versions.
import type { ComponentType } from 'react'

export interface Rpc {
  call(
    channel: string,
    endpoint: string,
    payload: object,
    signal?: AbortSignal,
  ): Promise<{ ok: true; value: unknown } | { ok: false; error: { message: string } }>
}

interface Store<State> {
  getSnapshot(): State
  subscribe(listener: () => void): () => void
}

/** Something that waits for the user. dsh 0.1 keeps a card's questions in `payload`. */
interface Interaction {
  key: string
  questions?: { id: string }[]
  payload?: { questions?: { id: string }[] }
}

type Statuses = Map<string, { pendingInteraction?: Interaction }>
type Selector<State> = <Value>(select: (state: State) => Value) => Value

/** What dsh passes to every component in a session's slot. */
export interface SlotProps {
  sessionId: string
  t(key: string): string
  useSession: Selector<{ blank: boolean; subagent?: object | null; pending?: Interaction[] }>
  /** From dsh 0.2. */
  useSessionStatus?: Selector<Statuses>
}

interface SlotEntry {
  name: string
  id: string
  order: number
  /** The namespace that `t` translates from. */
  locale: string
  label?(): string
}

interface Services {
  uiSession: { sessionStatus: Store<Statuses> }
  uiWorkspace: { openSession(id: string): void }
  /** As dsh 0.1 has it, which lacks the other two. */
  sessions: { open(id: string): void; list: Store<{ byId: Record<string, { pendingInteraction?: string }> }> }
}

export interface ClientContext {
  inject(services: string[], start: (ctx: ClientContext) => void): void
  effect(start: () => () => void): void
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  on(event: 'command/executed', listener: (sessionId: string, name: string, result: { text?: string }) => void): void
  connection: { rpc: Rpc }
  locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
    bind(namespace: string): (key: string) => string
  }
  slots: {
    /** Runs `fill` once the slot exists, which may be never. */
    inject(slot: string, fill: () => () => void): void
    register(entry: SlotEntry, component: ComponentType<SlotProps>): () => void
  }
}

export function openSession(ctx: ClientContext, id: string): void {
  const workspace = ctx.get('uiWorkspace')
  if (workspace) workspace.openSession(id)
  else ctx.get('sessions')?.open(id)
}

/** The key of the card that this session shows, if the card is ours. */
export function useOwnCard({ sessionId, useSession, useSessionStatus }: SlotProps): string | undefined {
  return useSessionStatus
    ? useSessionStatus(all => [all.get(sessionId)?.pendingInteraction].find(isOurs)?.key)
    : useSession(session => session.pending?.find(isOurs)?.key)
}

/** Whether one of our cards waits in any session. dsh 0.1 lists only that a card does, not whose. */
export function anyCardWaits(ctx: ClientContext): boolean {
  const statuses = ctx.get('uiSession')?.sessionStatus.getSnapshot()
  if (statuses) return [...statuses.values()].some(status => isOurs(status.pendingInteraction))
  const sessions = Object.values(ctx.get('sessions')?.list.getSnapshot().byId ?? {})
  return sessions.some(session => session.pendingInteraction === 'question')
}

/** dsh's own socket brings these changes, to a hidden page too. */
export function watchCards(ctx: ClientContext, listener: () => void): void {
  ctx.inject(['uiSession'], scope => scope.effect(() => scope.get('uiSession')!.sessionStatus.subscribe(listener)))
  ctx.inject(['sessions'], scope => scope.effect(() => scope.get('sessions')!.list.subscribe(listener)))
}

function isOurs(interaction: Interaction | undefined): boolean {
  const [first] = interaction?.questions ?? interaction?.payload?.questions ?? []
  return first?.id.startsWith('grant-ledger.') ?? false
}
