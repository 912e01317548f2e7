import { expect, test } from 'vitest'
import { consents } from '../../src/ledger/consent.ts'

test.for([
  'confirm', 'CONFIRM', ' confirm!\n', 'ok, confirm', 'Confirm. Go ahead', 'I confirm', 'yes confirm please', '**confirm**',
  'ok I agree, confirm, go for it', 'Rename them all. Confirm.', 'Rename them all, confirm', 'confirm and keep going',
  'Any problems? No. confirm', 'confirm 👍', 'confirm - just skip the docs', 'confirm: go ahead', "confirm, but don't push",
  'confirm，可以开始', '好的我同意 confirm 你去吧', '好的confirm', 'ｃｏｎｆｉｒｍ。', '全部改掉，confirm', 'confirm 继续',
  'Looks right, confirm, finish the rest', '看起来不错，confirm，把剩下的改完', 'go ahead confirm', '收到 confirm',
  'confirm 把剩下的改完', 'I confirm the changes', 'I said confirm', 'Understood, confirm, proceed',
  'Do these:\n- rename\n- test\n\nconfirm',
])('%j is consent', message => {
  expect(consents(message, 'confirm')).toBe(true)
})

test.for([
  '', 'I do not confirm', "don't confirm yet", 'I don’t confirm', "I can't confirm", 'never confirm', 'confirm?', 'please confirm',
  'fix the confirmation dialog', 'please confirm the tests pass', 'confirm the tests pass', 'confirm that it works',
  'can you confirm', 'run it, then confirm', 'if it passes, confirm', 'confirm, no wait', 'unconfirmed', 'rename confirm to accept',
  'type `confirm`', '`confirm`', '```\nconfirm\n```', '> confirm', 'confirm()', 'window.confirm', 'confirm.ts', '--confirm',
  'confirm: true', 'the button says "confirm"', 'confirm all tests pass', 'buttons: cancel, confirm, retry',
  '不要 confirm', '先别confirm', '请 confirm 一下测试结果', '我还没 confirm', 'confirm 吗', '如果通过，confirm',
  'Confirm you can reach the database, then migrate it', 'Confirm and Cancel are swapped, fix that',
  'Confirm go vet passes', 'Check the logs, confirm and report back', 'Add two buttons: cancel, confirm',
  'Add these:\n- Cancel\n- Confirm', '1. Open it\n2. Confirm', 'Is the build green? Confirm.', 'confirm the changes',
  'Run the tests and, if green, confirm', 'Confirm. Actually no, wait', 'cancel, confirm, retry',
  'I confirm the bug is still there', 'confirm 可以编译通过', 'confirm 执行结果是否正确', '按钮有两个：取消、confirm',
  '先别改，等我看完，confirm',
])('%j is not', message => {
  expect(consents(message, 'confirm')).toBe(false)
})

test.for([
  ['批准', '批准', true], ['批准', '我批准了，继续', true], ['批准', '不批准', false], ['批准', '批准吗？', false],
  ['批准', '修改批准流程', false], ['确认', '确认一下测试', false], ['go ahead', 'OK, Go Ahead!', true], ['y.e.s', 'yxexs', false],
  ['批准', '我批准这些修改', true], ['确认', '确认无误，继续', true], ['确认', '确认执行结果是否正确', false],
])('with the word %s, %j: %s', ([word, message, expected]) => {
  expect(consents(message, word)).toBe(expected)
})

test('a pasted megabyte is read through', () => {
  expect(consents(`${'confirm x, `` ,'.repeat(70_000)}\nconfirm`, 'confirm')).toBe(true)
})
