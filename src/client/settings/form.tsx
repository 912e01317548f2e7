import { useEffect, useState, type FormEvent, type ReactNode } from 'react'
import type { SaveRequest, SettingsView } from '../../commands/settings.ts'
import { en } from '../../messages/en/settings.ts'
import type { Locale } from '../../messages/index.ts'
import { zh } from '../../messages/zh/settings.ts'
import { Field, type FieldSpec } from './field.tsx'
import { GROUPS, RARE } from './layout.ts'
import { STYLES } from './styles.ts'

interface Props {
  locale: Locale
  load(): Promise<SettingsView>
  save(request: SaveRequest): Promise<SettingsView>
}

const REFRESH_MS = 2000

export function SettingsForm({ locale, load, save }: Props): ReactNode {
  const words = { en, zh }[locale]
  const [view, setView] = useState<SettingsView>()
  const [edits, setEdits] = useState<Record<string, string>>({})
  const [outcome, setOutcome] = useState<{ error: string } | 'saved'>()
  const before = view?.fields ?? {}
  const isEdited = Object.entries(edits).some(([name, value]) => value !== (before[name] ?? ''))

  // The file may be edited meanwhile. The form follows it, but not under the user's hands.
  useEffect(() => {
    if (isEdited) return undefined
    let isCurrent = true
    const refresh = (): void =>
      void load().then(
        loaded => {
          if (!isCurrent) return
          setView(loaded)
          setEdits({})
          setOutcome(last => (last === 'saved' ? last : undefined))
        },
        ({ message }: Error) => isCurrent && setOutcome({ error: words.loadFailed(message) }),
      )
    refresh()
    const timer = setInterval(refresh, REFRESH_MS)
    return () => {
      isCurrent = false
      clearInterval(timer)
    }
  }, [isEdited, load, words])

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault()
    if (!isEdited) return
    try {
      setView(await save({ before, after: edits, locale }))
      setEdits({})
      setOutcome('saved')
    } catch (error) {
      setOutcome({ error: words.saveFailed((error as Error).message) })
    }
  }

  const edit = (changed: Record<string, string>): void => {
    setEdits(changed)
    setOutcome(undefined)
  }

  const fieldsFor = (specs: FieldSpec[]): ReactNode => (
    <div className="gl-fields">
      {specs.map(({ name, takes }) => (
        <Field
          key={name}
          {...{ words, name, takes }}
          value={edits[name] ?? before[name] ?? ''}
          fallback={view?.defaults[name]}
          onChange={value => edit({ ...edits, [name]: value })}
        />
      ))}
    </div>
  )

  return (
    <form className="gl-settings" aria-label={words.title} onSubmit={submit} onReset={() => edit({})}>
      <style>{STYLES}</style>
      {view?.problem && <p role="alert">{view.problem}</p>}
      {view?.fields && (
        <>
          <p className="gl-hint">
            {words.file} <code>{view.file}</code>
          </p>
          {GROUPS.map(({ title, fields }) => (
            <fieldset key={title}>
              <legend>{words[title]}</legend>
              <p className="gl-hint">{words[`${title}Hint`]}</p>
              {fieldsFor(fields)}
            </fieldset>
          ))}
          <details>
            <summary>{words.more(RARE.filter(({ name }) => before[name]).length)}</summary>
            {fieldsFor(RARE)}
          </details>
        </>
      )}
      <footer data-pinned={isEdited || outcome !== undefined}>
        {typeof outcome === 'object' && <p role="alert">{outcome.error}</p>}
        {view?.fields && (
          <>
            {/* A button that is truly disabled would drop the keyboard's focus after a save. */}
            <button type="submit" aria-disabled={!isEdited}>
              {words.save}
            </button>
            <button type="reset" aria-disabled={!isEdited}>
              {words.discard}
            </button>
            <span role="status">{outcome === 'saved' && words.saved}</span>
          </>
        )}
      </footer>
    </form>
  )
}
