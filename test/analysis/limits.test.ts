import { describe, expect, test } from 'vitest'
import { maskSecrets } from '../../src/analysis/secrets.ts'
import type { Call } from '../../src/analysis/types.ts'
import { analysisOf, bash, judged, outcome, patterns, pwsh } from './support.ts'

const MEGABYTE = 1_000_000
const fill = (unit: string, length = MEGABYTE): string => unit.repeat(length / unit.length)
const RULES = {
  deny: ['bash(git push *)', 'read(.env)', 'write(gen/**)', 'bash(=make clean)'],
  allow: ['bash(touch *)', 'bash(=b)'],
}

describe('a long text', () => {
  const body = fill('git push; rm -rf "$x" > y\n')

  test('of a megabyte in a heredoc or a here-string is an ordinary call', async () => {
    expect(await patterns(bash(`cat > a <<'EOF'\n${body}EOF`), RULES)).toEqual(['write(./**)'])
    expect(await patterns(bash(`cat > a <<EOF\n${body}EOF`), RULES)).toEqual(['write(./**)'])
    expect(await patterns(pwsh(`@'\n${body}'@ | Set-Content a`), RULES)).toEqual(['write(./**)'])
    expect(await outcome(bash(`wc -l <<'EOF'\n${body}EOF`), RULES)).toBe('allow')
  })

  const UNITS = [
    'a',
    'a ',
    '-a ',
    '(',
    '$(',
    '${',
    '{a,b}',
    '[',
    '"',
    '`',
    '*',
    '../',
    'a|',
    'rm a;',
    'cd a;',
    'a=$a$a;',
    '$a ',
    'sudo ',
    'eval ',
    'token=',
    '://a:',
    'curl -',
    '<<a ',
    '{ ',
    '$a.b',
    '1+',
    '/',
    '\n',
    ' ',
    'export A=1;',
    'git ',
    '$(a)',
    '<(',
    '"$(',
    '$((',
    '${a:-',
    '$(()',
    '[[ ',
    '@(',
    'a=(',
    '$[',
    'if ',
  ]
  const FRAMES: [string, (text: string) => Call][] = [
    ['bash', text => bash(text)],
    ['pwsh', text => pwsh(text)],
    ['operands', text => bash(`touch ${text}`)],
    ['sed', text => bash(`sed '${text}'`)],
    ['awk', text => bash(`awk '${text}'`)],
    ['python', text => bash(`python -c '${text}'`)],
    ['a path', text => ({ tool: 'write', arguments: { file_path: text } })],
    ['run_code', text => ({ tool: 'run_code', arguments: { code: `process;${text}` } })],
  ]

  // At this size, anything quadratic would not finish.
  test.each(FRAMES)('in %s is judged, and denied by no rule', async (_, frame) => {
    for (const unit of UNITS) {
      // The shorter text stays within the limits, and so is read in full.
      for (const text of [fill(unit, MEGABYTE / 4), unit.repeat(3000)]) {
        expect((await judged(frame(text), RULES)).verdict, unit).not.toBe('deny')
      }
    }
  })

  test('keeps no secret from being masked', () => {
    for (const unit of UNITS) {
      expect(maskSecrets(`TOKEN=dummy123 ${fill(unit)}`).slice(0, 10), unit).toBe('TOKEN=*** ')
    }
  })
})

test.each([
  ['length', `echo ${'a'.repeat(9 * MEGABYTE)}`],
  ['nesting', `${'echo $('.repeat(300)}ls${')'.repeat(300)}`],
  ['launches', `${'env '.repeat(20)}ls`],
  ['words', `ls${' a'.repeat(60_000)}`],
])('past the limit on %s, a read is a change that no wildcard covers', async (_, command) => {
  expect((await analysisOf(bash(command))).effect).toBe('change')
  expect(await outcome(bash(command), { allow: ['bash(*)'] })).toBe('default')
})
