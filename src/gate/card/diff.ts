import { structuredPatch } from 'diff'

const TIME_LIMIT_MS = 100
const LONGEST_LINE = 200
/** How much of a long line is kept before the place where it changes. */
const LEAD_IN = 40

/** The changed lines, marked `-` and `+`, with one line of context around each run. */
export function diffLines(before: string, after: string): string[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 1, timeout: TIME_LIMIT_MS })
  const hunks = patch?.hunks.map(hunk => hunk.lines) ?? [[...marked('-', before), ...marked('+', after)]]
  return hunks.flatMap((lines, index) => [...(index > 0 ? ['⋯'] : []), ...readable(lines)])
}

function marked(mark: string, text: string): string[] {
  return text.split('\n').map(line => mark + line)
}

function readable(hunk: string[]): string[] {
  // `\ No newline at end of file` would follow nearly every edit, which is a piece of a file.
  const lines = hunk.filter(line => !line.startsWith('\\'))
  const { '-': removed = [], '+': added = [] } = Object.groupBy(lines, line => line[0] ?? '')
  const squeezed = new Set(lines.map(line => line[0] + line.slice(1).replace(/\s/g, '')))
  return lines.map(line => {
    const [mark, text] = [line[0], line.slice(1)]
    if (mark === ' ') return mark + clipped(text)
    const [own, others, opposite] = mark === '-' ? [removed, added, '+'] : [added, removed, '-']
    const differsInSpaces = squeezed.has(opposite + text.replace(/\s/g, ''))
    const shown = clipped(text, text.length > LONGEST_LINE ? others[own.indexOf(line)]?.slice(1) : undefined)
    return mark + (differsInSpaces ? shown.replace(/\s/g, visible) : shown)
  })
}

function visible(space: string): string {
  return { ' ': '·', '\t': '→', '\r': '␍' }[space] ?? '␣'
}

/** A long line, from a little before where it parts from its counterpart. */
function clipped(text: string, counterpart = ''): string {
  if (text.length <= LONGEST_LINE) return text
  let same = 0
  while (same < text.length && text[same] === counterpart[same]) same++
  const from = Math.max(0, same - LEAD_IN)
  return `${from > 0 ? '…' : ''}${text.slice(from, from + LONGEST_LINE)}${from + LONGEST_LINE < text.length ? '…' : ''}`
}
