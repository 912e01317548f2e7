import type { ReactNode } from 'react'
import type { Detail } from '../audit/tab-line.ts'
import type { Listed } from '../audit/tab-view.ts'
import { printable } from '../printable.ts'
import { usePage } from './page.ts'

/** A browser obeys the characters that reorder text, as a terminal does. */
export function Code({ text }: { text: string }): ReactNode {
  return <code>{text.split('\n').map(printable).join('\n')}</code>
}

export function Alert({ text }: { text: string }): ReactNode {
  return (
    <p className="gl-alert" role="alert">
      {text}
    </p>
  )
}

export function Details({ details, children }: { details: Detail[]; children?: ReactNode }): ReactNode {
  return (
    <div className="gl-facts">
      {details.map(([words, code], index) => (
        <span key={index}>
          {printable(words)}
          {words && code && ' '}
          {code && <Code text={code} />}
        </span>
      ))}
      {children}
    </div>
  )
}

export function Codes({ list: { items, total } }: { list: Listed<string> }): ReactNode {
  const { words } = usePage()
  return (
    <span className="gl-codes">
      {items.map((item, index) => (
        <Code key={index} text={item} />
      ))}
      {total > items.length && words.more(total - items.length)}
    </span>
  )
}
