import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { cardSelector, cardStyles } from './card-styles.ts'
import { useOwnCard, type ClientContext, type SlotProps } from './dsh.ts'
import { usePage } from './page.ts'
import { Alert } from './parts.tsx'

/** Each answer of `/grants`, as an event that is named by its session. */
const answers = new EventTarget()

export function keepAnswers(ctx: ClientContext): void {
  ctx.on('command/executed', (sessionId, name, { text }) => {
    if (name === 'grants') answers.dispatchEvent(new CustomEvent(sessionId, { detail: text }))
  })
}

/** What belongs above the composer. dsh keeps it mounted while a card takes the composer's place. */
export function Notices(props: SlotProps): ReactNode {
  const card = useOwnCard(props)
  const isBlank = props.useSession(session => session.blank)
  useEffect(() => {
    if (card) offerFocus(card)
  }, [card])
  return (
    <>
      {card && <style>{cardStyles(card)}</style>}
      <div className="gl-notices">
        <GateAlert />
        {isBlank && <GrantsAnswer />}
      </div>
    </>
  )
}

/** With the focus nowhere, Tab would cross the whole chat first. It goes to no option, so a stray key answers nothing. */
function offerFocus(key: string): void {
  const card = document.querySelector<HTMLElement>(cardSelector(key))
  if (!card || document.activeElement !== document.body) return
  card.tabIndex = -1
  card.focus({ preventScroll: true })
}

export function GateAlert(): ReactNode {
  const { feed } = usePage()
  const alert = useSyncExternalStore(feed.subscribe, () => feed.pulse?.alert)
  return alert && <Alert text={alert} />
}

/** dsh shows no command's answer until a session has had a message. */
function GrantsAnswer(): ReactNode {
  const { sessionId, words } = usePage()
  const [answer, setAnswer] = useState<string>()
  useEffect(() => {
    const show = (event: Event): void => setAnswer((event as CustomEvent<string>).detail)
    answers.addEventListener(sessionId, show)
    return () => answers.removeEventListener(sessionId, show)
  }, [sessionId])
  if (!answer) return null
  return (
    <div className="gl-answer">
      <pre role="status">{answer}</pre>
      <button className="gl-link" onClick={() => setAnswer(undefined)}>
        {words.dismiss}
      </button>
    </div>
  )
}
