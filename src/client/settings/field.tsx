import { useId, type ChangeEvent, type ReactNode } from 'react'
import type { en } from '../../messages/en/settings.ts'

type Words = typeof en
export type Value = keyof Words['values']

/** A config key, and what it takes: rules, prose, one of some values, or else a word or number. */
export interface FieldSpec {
  name: keyof Words['keys']
  takes?: 'rules' | 'prose' | Value[]
}

interface Props extends FieldSpec {
  words: Words
  value: string
  /** What a blank value means. */
  fallback: string | undefined
  onChange(value: string): void
}

export function Field({ words, name, takes, value, fallback, onChange }: Props): ReactNode {
  const id = useId()
  const control = {
    id,
    name,
    value,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange(target.value),
  }
  return (
    <div className="gl-field" data-wide={typeof takes === 'string'}>
      <label htmlFor={id}>
        {words.keys[name]} <code>{name}</code>
      </label>
      {Array.isArray(takes) && (
        <select {...control}>
          <option value="">{words.default(words.values[fallback as Value])}</option>
          {takes.map(option => (
            <option key={option} value={option}>
              {words.values[option]}
            </option>
          ))}
        </select>
      )}
      {typeof takes === 'string' && (
        <textarea
          {...control}
          rows={2}
          data-takes={takes}
          spellCheck={false}
          autoCapitalize="off"
          placeholder={takes === 'rules' ? words.noRules : words.builtIn}
        />
      )}
      {takes === undefined && <input {...control} autoComplete="off" placeholder={fallback ?? words.none} />}
    </div>
  )
}
