import { describe, expect, test } from 'vitest'
import { compileRules } from '../../src/rules/sets.ts'
import { matches } from '../../src/rules/judge.ts'
import { parseRule } from '../../src/rules/parse.ts'
import type { RuleSource } from '../../src/rules/types.ts'
import { analysisOf, bash, judged, offered, outcome, pwsh, write } from '../analysis/support.ts'

describe('a deny rule', () => {
  test.each([
    ['git push *', "bash -lc 'cd a && git push'", 'deny'],
    ['git push *', 'eval git push', 'deny'],
    ['git push *', 'sh <<EOF\ngit push\nEOF', 'deny'],
    ['git push *', 'cat <<EOF\n$(git push)\nEOF', 'deny'],
    ['git push *', "command \\git 'pu'sh", 'deny'],
    ['git push *', 'git submodule foreach git push', 'deny'],
    ['git push *', 'verb=push; git $verb', 'deny'],
    ['git push *', 'f() { git push; }', 'deny'],
    ['git push *', 'pwsh -c "git.exe push"', 'deny'],
    ['git push:*', 'git push', 'deny'],
    ['git push --force *', 'git push origin main -uf', 'deny'],
    ['git push --force *', 'git push origin +main', 'deny'],
    ['git push * main', 'git push -u origin main', 'deny'],
    ['git reset --hard *', 'git reset HEAD~1 --hard', 'deny'],
    ['git add -A *', 'git add --all', 'deny'],
    ['rm -rf *', 'rm --recursive --force a', 'deny'],
    ['rm -rf *', 'find . -exec rm -Rvf {} +', 'deny'],
    ['npm install -g *', 'npm i zod --global', 'deny'],
    ['npm publish *', 'npm --userconfig a publish', 'deny'],
    ['pip install *', 'python3 -m pip install a', 'deny'],
    ['python -m pip install *', 'python3.12 -m pip install a', 'deny'],
    ['prisma migrate *', 'npx -y prisma migrate dev', 'deny'],
    ['./deploy.sh *', 'bash scripts/../deploy.sh', 'deny'],
    ['kubectl delete -n prod *', 'kubectl --namespace=prod delete pod a', 'deny'],
    ['make deploy *', 'make build deploy', 'deny'],
    ['some-tool wipe *', 'some-tool --env prod wipe', 'deny'],
    ['cat .env', 'cat -n ./.env', 'deny'],
    ['sudo *', 'sudo ls', 'deny'],
    ['=rm -rf *', 'ls; rm -rf *', 'deny'],

    ['git add -A *', 'some-wrapper git add -A', 'unclear'],
    ['git add -A *', 'some-wrapper --run "git add -A"', 'unclear'],
    ['git add -A *', 'g=git; $g add -A', 'unclear'],
    ['git add -A *', '$g add -A', 'unclear'],
    ['git push *', 'git $verb', 'unclear'],
    ['git push *', 'rest="push origin"; git $rest', 'unclear'],
    ['git push *', 'run="git push"; $run', 'unclear'],
    ['git push *', 'eval "$(cat a)"', 'unclear'],
    ['git push *', 'cat a | sh', 'unclear'],
    ['git push *', 'python -c \'run(["git", "push"])\'', 'unclear'],
    ['git push *', 'echo "unclosed; git push', 'unclear'],

    ['git push *', 'some-tool build', 'allow'],
    ['git push *', '$PYTHON a.py', 'allow'],
    ['git push *', '"$VENV/bin/pytest"', 'allow'],
    ['git push *', 'python -c "print(1)"', 'allow'],
    ['git push *', 'git --no-pager log push', 'allow'],
    ['git push *', 'gh pr create --body "then git push"', 'allow'],
    ['git push *', 'command -v git push', 'allow'],
    ['=git push', 'git push origin', 'allow'],
    ['git checkout -- *', 'git checkout main', 'allow'],
    ['git commit -n *', 'git commit -m -n', 'allow'],
    ['kubectl delete -n prod *', 'kubectl delete -n dev pod a', 'allow'],
    ['rm -rf *', 'rm -- -rf', 'allow'],
    ['rm -rf *', 'rm "$file"', 'allow'],
    ['=rm -rf *', 'rm -rf dist', 'allow'],
  ])('bash(%s) on %s: %s', async (pattern, command, expected) => {
    expect(await outcome(bash(command), { deny: [`bash(${pattern})`], askFor: 'nothing' })).toBe(expected)
  })

  test.each([
    ['Remove-Item -Recurse *', 'gci | % { RM $_ -r -fo }', 'deny'],
    ['rm *', 'Remove-Item a', 'deny'],
    ['Remove-Item a.txt', 'del -Path .\\A.TXT', 'deny'],
    ['git push *', '& "C:\\Program Files\\Git\\cmd\\GIT.EXE" push', 'deny'],
    ['git push *', "iex 'git push'", 'deny'],
    ['git push *', 'cmd /c git push', 'unclear'],
    ['git push *', "Start-Process git -ArgumentList 'push'", 'unclear'],
    ['git push *', '& $git push', 'unclear'],
    ['git push *', 'Write-Host "git push" # git push', 'allow'],
    ['Remove-Item -Recurse *', 'Remove-Item a', 'allow'],
  ])('pwsh(%s) on %s: %s', async (pattern, command, expected) => {
    expect(await outcome(pwsh(command), { deny: [`pwsh(${pattern})`], askFor: 'nothing' })).toBe(expected)
  })

  test('holds for text typed into a terminal', async () => {
    const typed = { tool: 'terminal_send', arguments: { text: 'git push' } }
    expect(await outcome(typed, { deny: ['bash(git push *)'] })).toBe('deny')
  })

  test('beats any grant, and a grant of its own text settles no doubt', async () => {
    const rule = 'bash(git push *)'
    const setup = { deny: [rule], allow: ['bash'], grants: [{ pattern: rule }] }
    expect(await judged(bash('git push'), setup)).toEqual({ verdict: 'deny', by: 'rule', rule, part: 0 })
    expect(await outcome(bash('$g push'), setup)).toBe('unclear')
  })

  test('matches tools by name, arguments and workspace', async () => {
    const deny = [{ match: 'MCP__my-docs__*', args: { name: 'block*' }, in: '~/site', reason: 'No.' }]
    const call = (name: string) => ({ tool: 'mcp__my_docs__get', arguments: { name } })
    expect(await judged(call('blocked'), { deny })).toMatchObject({ verdict: 'deny', reason: 'No.' })
    expect(await outcome(call('fine'), { deny, askFor: 'nothing' })).toBe('allow')
    expect(await outcome(call('blocked'), { deny: [{ ...deny[0]!, in: '~/sit' }], askFor: 'nothing' })).toBe('allow')
  })
})

describe('an ask rule', () => {
  const rule = 'bash(terraform apply *)'
  const call = bash('terraform apply')
  const setup = { ask: [rule], askFor: 'nothing' as const }

  test('is not satisfied by an allow rule or a plain grant', async () => {
    expect(await outcome(call, { ...setup, allow: [rule], grants: [{ pattern: 'bash(terraform *)' }] })).toBe('rule')
  })

  test('is satisfied by a grant from its card, or of its own text', async () => {
    const grants = await offered(call, setup)
    expect(grants).toEqual([{ pattern: rule, answers: [rule] }])
    expect(await judged(call, { ...setup, grants })).toMatchObject({ verdict: 'allow', by: 'grant' })
    expect(await outcome(call, { ...setup, grants: [{ pattern: rule }] })).toBe('allow')
  })

  test("asks again for a destructive option that its card's grant never named", async () => {
    const push = { ask: ['bash(git push *)'] }
    const grants = await offered(bash('git push'), push)
    expect(await outcome(bash('git push --force'), { ...push, grants, askFor: 'nothing' })).toBe('rule')
  })

  test('about files remembers one file', async () => {
    const files = { ask: ['write(db/**)'] }
    const grants = await offered(write('db/a.sql'), files)
    expect(grants).toEqual([{ pattern: 'write(./db/a.sql)', answers: files.ask }])
    expect(await outcome(write('db/b.sql'), { ...files, grants })).toBe('rule')
  })
})

describe('the budget', () => {
  test.each([
    ['npm test', { some: true, all: true }],
    ['npm test && rm a', { some: true, all: false }],
    ['rm a', { some: false, all: false }],
  ])('matches bash(npm test *) against %s', async (command, expected) => {
    expect(matches(await analysisOf(bash(command)), compileRules(['bash(npm test *)']))).toEqual(expected)
  })
})

describe('a malformed rule', () => {
  test.each<[unknown, string]>([
    ['', 'empty'],
    ['git push', 'bash(git push)'],
    ['bash(git push', 'closing bracket'],
    ['bash (ls)', 'no space'],
    ['bash()', 'write bash'],
    ['bash(a && b)', 'one simple command'],
    ['bash(echo "a)', 'never closed'],
    ['read(!a)', 'negated'],
    ['greet(a)', 'args'],
    [{ match: 'greet', in: 'site' }, 'full path'],
  ])('%j is named, with a fix', (source, fix) => {
    expect(() => parseRule(source as RuleSource)).toThrow(JSON.stringify(source))
    expect(() => parseRule(source as RuleSource)).toThrow(fix)
  })
})
