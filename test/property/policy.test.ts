import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseGrant } from '../../src/rules/sets.ts'
import { maskSecrets } from '../../src/analysis/secrets.ts'
import { parseRule } from '../../src/rules/parse.ts'
import type { Call } from '../../src/analysis/types.ts'
import {
  analysisOf,
  bash,
  callOf,
  COMMANDS,
  judged,
  offered,
  outcome,
  PLACE,
  pwsh,
  WINDOWS,
} from '../analysis/support.ts'
import type { Setup } from '../analysis/support.ts'

const RUNS = { seed: 7, numRuns: 1500 }

const linesOf = (shell: string, effect?: string): fc.Arbitrary<string> =>
  fc.constantFrom(
    ...COMMANDS.filter(each => each.shell === shell && (effect ?? each.effect) === each.effect).map(
      each => each.command,
    ),
  )

const FRAGMENTS = [
  ...`git push rm -rf -f -- - . .. ~ / * ? [ ] { } , ( ) $( ) \` ' " \\ $x \${x} x=1 | && ; & > >> < <<E <<< #
    cd sudo env
    xargs find -exec {} bash -c eval sed -i awk tee cat .env src/a npm run make docker python -m pwsh @' '@ @{ % gci
    Remove-Item -Path [IO.File]:: if then fi for in do done foreach = é 😀 constructor __proto__`.split(/\s+/),
  ' ',
  '\n',
  '\0',
  '',
]
const noise = fc
  .array(fc.tuple(fc.constantFrom(...FRAGMENTS), fc.constantFrom(' ', ' ', '')), { maxLength: 12 })
  .map(pieces => pieces.flat().join(''))

const chained = (shell: string): fc.Arbitrary<string> =>
  fc
    .tuple(
      fc.constantFrom('', '', 'cd src; ', 'cd /srv; ', 'cd $x; '),
      fc.array(linesOf(shell), { minLength: 1, maxLength: 3 }),
    )
    .map(([move, lines]) => move + lines.join('\n'))

const call: fc.Arbitrary<Call> = fc.oneof(
  fc.constantFrom(...COMMANDS).map(callOf),
  fc.oneof(chained('bash'), noise).map(command => bash(command)),
  fc.oneof(chained('pwsh'), noise).map(command => pwsh(command)),
  fc.oneof(chained('bash'), noise).map(command => bash(command, { sandbox_permissions: 'danger-full-access' })),
  fc.record({
    tool: fc.constantFrom('write', 'read', 'grep', 'apply_patch', 'terminal_send', 'run_code', 'mcp__a__get', 'a b*'),
    arguments: fc.oneof(
      fc.jsonValue(),
      fc.dictionary(fc.constantFrom('file_path', 'path', 'include', 'text', 'code'), noise),
    ),
  }),
)

const RULES = [
  'bash(git *)',
  'bash(rm -rf *)',
  'bash(cat .env)',
  'bash(* --version)',
  'bash(sudo *)',
  'pwsh(gci *)',
  'bash',
  'mcp__*',
  'read(*.md)',
  'read(.env)',
  'read(src/**)',
  'write(**)',
  'write(src/**)',
  'grep(src)',
  'bash(=ls)',
]
const setup: fc.Arbitrary<Setup> = fc.record({
  deny: fc.subarray(RULES, { maxLength: 1 }),
  ask: fc.subarray(RULES, { maxLength: 3 }),
  allow: fc.subarray(RULES, { maxLength: 2 }),
  askFor: fc.constantFrom('nothing', 'mcp', 'changes'),
  place: fc.constantFrom(PLACE, PLACE, WINDOWS, { ...PLACE, directory: null }),
})

test("a call's offers, once granted, allow it", async () => {
  await fc.assert(
    fc.asyncProperty(call, setup, async (each, rules) => {
      const grants = await offered(each, rules)
      for (const { pattern } of grants) expect(parseRule(pattern).text).toBe(pattern)
      if (grants.length > 0) expect(await outcome(each, { ...rules, grants })).toBe('allow')
    }),
    { ...RUNS, numRuns: 6000 },
  )
})

test('every listed change can be remembered', async () => {
  for (const each of COMMANDS.filter(({ effect }) => effect === 'change')) {
    const allow = (await offered(callOf(each))).map(offer => offer.pattern)
    expect(await outcome(callOf(each), { allow }), each.command).toBe('allow')
  }
})

type Embedding = (outer: string, inner: string) => string

const BASH_EMBEDDINGS: Embedding[] = [
  (outer, inner) => `${outer}\n${inner}`,
  (outer, inner) => `${inner}\n${outer}`,
  (outer, inner) => `{ ${outer}\n} | { ${inner}\n}`,
  (outer, inner) => `if ${outer}\nthen :; else ${inner}\nfi`,
  (outer, inner) => `for a in $( ${inner}\n); do ${outer}\ndone`,
  (outer, inner) => `echo "\${a:-$( ${inner}\n)}"; ${outer}`,
  (outer, inner) => `cat <( ${inner}\n) && ${outer}`,
  (outer, inner) => `cat <<OUTER\n$( ${inner}\n)\nOUTER\n${outer}`,
  (outer, inner) => `env bash -c '${inner.replaceAll("'", "'\\''")}'; ${outer}`,
]

const PWSH_EMBEDDINGS: Embedding[] = [
  (outer, inner) => `${outer}\n${inner}`,
  (outer, inner) => `if ($a) { ${outer}\n} else { ${inner}\n}`,
  (outer, inner) => `gci | % { ${inner}\n}; ${outer}`,
  (outer, inner) => `echo "a $(${inner}\n)"; ${outer}`,
  (outer, inner) => `$a = @{ b = $(${inner}\n) }; ${outer}`,
  (outer, inner) => `'a'.Trim($(${inner}\n)); ${outer}`,
]

test.each([
  ['bash', BASH_EMBEDDINGS],
  ['pwsh', PWSH_EMBEDDINGS],
])('in %s, a change anywhere in a command never gives a read', async (tool, embeddings) => {
  const nesting = fc.array(fc.tuple(fc.constantFrom(...embeddings), linesOf(tool, 'read')), {
    minLength: 1,
    maxLength: 3,
  })
  await fc.assert(
    fc.asyncProperty(nesting, linesOf(tool, 'change'), async (levels, change) => {
      const command = levels.reduce((inner, [embed, outer]) => embed(outer, inner), change)
      expect((await analysisOf({ tool, arguments: { command } })).effect).toBe('change')
    }),
    RUNS,
  )
})

test('quoting and spacing change no verdict and no offer', async () => {
  const plain = COMMANDS.filter(
    ({ shell, command }) => shell === 'bash' && /^(?!time )[a-z][\w.-]*( [\w./:=,@-]+)*$/.test(command),
  )
  const quotings = [
    (word: string) => word,
    (word: string) => `'${word}'`,
    (word: string) => `"${word}"`,
    (word: string) => `\\${word}`,
  ]
  const styles = fc.array(fc.tuple(fc.constantFrom(...quotings), fc.constantFrom(' ', '  ', '\t', ' \\\n ')), {
    minLength: 16,
    maxLength: 16,
  })
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...plain), styles, setup, async ({ command }, style, rules) => {
      const respelled = command
        .split(' ')
        .map((word, at) => style[at]![0](word) + style[at]![1])
        .join('')
      expect(await outcome(bash(respelled), rules)).toBe(await outcome(bash(command), rules))
      expect(await offered(bash(respelled))).toEqual(await offered(bash(command)))
    }),
    RUNS,
  )
})

test('any call gets a summary of one short line, and a list of targets', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(
        call,
        fc.string({ unit: 'binary' }).map(command => bash(command)),
      ),
      async each => {
        const { summary, targets, effect } = await analysisOf(each)
        expect(summary).toMatch(/^.{0,200}$/)
        if (effect === 'read') expect(targets).toEqual([])
      },
    ),
    RUNS,
  )
})

test('a rule either is refused by name, or can be matched against any call', async () => {
  const text = fc
    .tuple(fc.constantFrom('bash', 'pwsh', 'read', 'write', 'a', ''), fc.oneof(noise, fc.string()))
    .map(([tool, pattern]) => `${tool}(${pattern})`)
  await fc.assert(
    fc.asyncProperty(text, call, async (rule, each) => {
      if (!parseGrant({ id: 'a', pattern: rule, folder: '' }).tool)
        expect(() => parseRule(rule)).toThrow(JSON.stringify(rule))
      else {
        expect(await judged(each, { deny: [rule] })).toHaveProperty('verdict')
        expect(await judged(each, { allow: [rule] })).toHaveProperty('verdict')
      }
    }),
    { ...RUNS, numRuns: 4000 },
  )
})

test('masking twice is masking once', () => {
  const text = fc
    .array(fc.oneof(noise, fc.constantFrom('TOKEN=a', '--password b', 'curl -u c:d')))
    .map(words => words.join(' '))
  fc.assert(
    fc.property(text, each => void expect(maskSecrets(maskSecrets(each))).toBe(maskSecrets(each))),
    RUNS,
  )
})
