import type { Context } from '@deepseek-ai/cordis'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-projection'
import type { Projection } from '../ledger/state.ts'
import { factOf } from './events.ts'

/** The projection service across hosts: 0.1.0 has no `stateOf`, and 0.2.2 moves it to a handle. */
interface Registry {
  register(definition: object): Partial<PromiseLike<{ stateOf?(session: Session): unknown }>>
  stateOf?(session: Session, key: string): unknown
  snapshot(session: Session): { values: Record<string, unknown> }
  onChanged(listener: (session: Session, key: string, value: unknown) => void): unknown
}

/** Registers a projection, and returns how to read it. */
export function registerProjection<State extends object>(
  ctx: Context,
  projection: Projection<State>,
): (session: Session) => State {
  const registry = ctx.sessionProjections as unknown as Registry
  const { key } = projection
  function apply(state: State, event: SessionEvent): State {
    const fact = factOf(event)
    return fact ? projection.evolve(state, fact) : state
  }
  const registration = registry.register({
    key,
    stateVersion: projection.version,
    stateSchema: projection.schema,
    init: (): State => projection.initial,
    apply,
    // 0.1.0 gives out a state only as its view, which a real schema would copy on every change.
    view: (state: State): State => state,
    schema: { parse: (view: State): State => view },
  })
  // dsh walks every projection for each read. The last state seen also serves a call that ends as the plugin unloads.
  const seen = new WeakMap<Session, { seq?: number; state: unknown }>()
  const stateOf = registry.stateOf?.bind(registry)
  let read = (session: Session): unknown => stateOf?.(session, key)
  // 0.2.1's registration is thenable too, but resolves to no handle.
  registration.then?.(
    handle => handle?.stateOf && (read = session => handle.stateOf?.(session)),
    () => {},
  )
  if (!stateOf) registry.onChanged((session, changed, state) => changed === key && seen.set(session, { state }))
  else ctx.on('session/event', keepIfUnchanged, { global: true })

  /** Most events say nothing to a fold, and so call for no new read. */
  function keepIfUnchanged(session: Session, event: SessionEvent): void {
    const last = seen.get(session)
    if (last?.seq === event.seq && apply(last.state as State, event) === last.state) last.seq = event.seq + 1
  }
  return session => {
    const { seq } = session
    const last = seen.get(session)
    if (last?.seq !== seq)
      seen.set(session, { seq, state: read(session) ?? last?.state ?? registry.snapshot(session).values[key] })
    return seen.get(session)!.state as State
  }
}
