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

/** Registers a projection, and returns how to read it. `shown` is sent to the web client along with the state. */
export function registerProjection<State extends object>(
  ctx: Context,
  projection: Projection<State>,
  shown?: object,
): (session: Session) => State {
  const registry = ctx.sessionProjections as unknown as Registry
  const { key, schema } = projection
  const view = (state: State): State => (shown ? { ...state, ...shown } : state)
  // A view is our own fold's output, and dsh would otherwise copy it on every change.
  const viewSchema = { parse: (value: unknown): unknown => value }
  const registration = registry.register({
    key,
    stateVersion: projection.version,
    init: (): State => projection.initial,
    apply(state: State, event: SessionEvent): State {
      const fact = factOf(event)
      return fact ? projection.evolve(state, fact) : state
    },
    // 0.1.0 reads the first two of these, and later hosts the other two.
    schema: viewSchema,
    view,
    stateSchema: schema,
    wire: { viewSchema, view },
  })
  let read = registry.stateOf ? (session: Session) => registry.stateOf?.(session, key) : followFeed(registry, key)
  registration.then?.(
    // 0.2.1's registration is thenable too, but resolves to no handle.
    handle => handle?.stateOf && (read = session => handle.stateOf?.(session)),
    error =>
      (read = () => {
        throw error
      }),
  )
  return session => read(session) as State
}

/** A snapshot validates every plugin's projection, so one is taken per session and kept current from the feed. */
function followFeed(registry: Registry, key: string): (session: Session) => unknown {
  const states = new WeakMap<Session, unknown>()
  registry.onChanged((session, changedKey, value) => {
    if (changedKey === key) states.set(session, value)
  })
  return session => {
    if (!states.has(session)) states.set(session, registry.snapshot(session).values[key])
    return states.get(session)
  }
}
