import { describe, expect, test } from 'vitest'
import { maskSecrets } from '../../src/analysis/secrets.ts'
import { LIMITS } from '../../src/analysis/limits.ts'
import type { Call, Place } from '../../src/analysis/types.ts'
import { analysisOf, bash, judged, outcome, patterns, PLACE, pwsh } from './support.ts'

const MEGABYTE = 1_000_000
const fill = (unit: string, length = MEGABYTE): string => unit.repeat(length / unit.length)
const RULES = {
  deny: ['bash(git push *)', 'read(.env)', 'write(gen/**)', 'bash(=make clean)'],
  allow: ['bash(touch *)', 'bash(=b)'],
}

describe('a long text', () => {
  const body = fill('git push; rm -rf "$x" > y\n', MEGABYTE / 4)

  test('in a heredoc or a here-string is an ordinary call', async () => {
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

  // The longer text is past most limits, and the shorter is read in full.
  test.each(FRAMES)('in %s is judged, and denied by no rule', async (_, frame) => {
    for (const unit of UNITS) {
      for (const text of [fill(unit, 36_000), unit.repeat(50)]) {
        expect((await judged(frame(text), RULES)).verdict, unit).not.toBe('deny')
      }
    }
  })

  test('keeps no secret from being masked', () => {
    for (const unit of UNITS) {
      expect(maskSecrets(`TOKEN=dummy123 ${fill(unit, 20_000)}`).slice(0, 10), unit).toBe('TOKEN=*** ')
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
  expect(await outcome(bash(command), { deny: ['read(.env)'], askFor: 'nothing' })).toBe('unclear')
})

describe('the disk', () => {
  /** A folder of 200,000 files, which counts what it is asked. */
  function crowded() {
    const asked = { names: 0, paths: 0 }
    const place: Place = {
      ...PLACE,
      realPath: path => (asked.paths++, path),
      kindOf: path => (path.endsWith('/cache') ? 'folder' : 'file'),
      list(folder, limit) {
        const length = folder.endsWith('/cache/') ? Math.min(limit, 200_000) : 0
        asked.names += length
        return Array.from({ length }, (_, at) => ({ name: `f${at}`, isFolder: false }))
      },
    }
    return { asked, place }
  }

  test.each(['rm cache/*', 'rm -r cache', 'for f in cache/*; do rm $f; done', `rm ${'cache/* '.repeat(100)}`])(
    'is not read whole for %s, and a rule that may match the rest asks',
    async command => {
      const { asked, place } = crowded()
      await analysisOf(bash(command), place)
      expect(asked.names).toBeLessThanOrEqual(LIMITS.listed + 50)
      expect(asked.paths).toBeLessThanOrEqual(LIMITS.matches + 50)
      expect(await outcome(bash(command), { deny: ['write(f199999)'], askFor: 'nothing', place })).toBe('unclear')
    },
  )

  test('is asked once about each of 100 paths of 1,900 names, and a rule still holds for the last', async () => {
    const { asked, place } = crowded()
    const paths = Array.from({ length: 100 }, (_, at) => `${'a/'.repeat(1900)}f${at}`)
    const call = { tool: 'mcp__a__read_files', arguments: { paths } }
    await analysisOf(call, place)
    expect(asked.paths).toBe(100)
    expect(await outcome(call, { deny: ['read(f99)'], place })).toBe('deny')
  })

  test('is asked about so many paths of one call, and past that a rule asks', async () => {
    const paths = Array.from({ length: LIMITS.looks + 1 }, (_, at) => `f${at}`)
    const call = { tool: 'mcp__a__read_files', arguments: { paths } }
    expect(await outcome(call, { deny: ['read(.env)'], askFor: 'nothing' })).toBe('unclear')
  })
})
