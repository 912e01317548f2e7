import { useState, type ReactNode } from 'react'
import { useLive, usePage } from './page.ts'
import { Alert, Code, Codes, Details } from './parts.tsx'

export function Rules(): ReactNode {
  const { words } = usePage()
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="gl-rules" onToggle={event => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>{words.rules.title}</h2>
      </summary>
      {isOpen && <RuleFiles />}
    </details>
  )
}

function RuleFiles(): ReactNode {
  const { words } = usePage()
  const { value: files, problem } = useLive('rules', {})
  if (!files) return problem ? <Alert text={words.alert.load(problem)} /> : <p className="gl-empty">{words.loading}</p>
  return files.map(({ file, lists }, index) => (
    <div key={index}>
      <h3>{file ? <Code text={file} /> : words.rules.defaults}</h3>
      <ul>
        {lists.map(({ verdict, rules, notes }) => (
          <li className="gl-line" key={verdict}>
            <span className="gl-event">{words.rules.list[verdict]}</span>
            <div>
              <Codes list={rules} />
              <Details details={notes.map(note => [note])} />
            </div>
          </li>
        ))}
      </ul>
    </div>
  ))
}
