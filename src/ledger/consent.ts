/** Stands for the confirm word, which may itself hold punctuation or be one of the words below. */
const WORD = '\0'

/** Spaces, light punctuation, emphasis and emoji. Not `?`, `:`, brackets, backticks or `>`. */
const FILLER = String.raw`[\s,.!。~*"“”\p{Extended_Pictographic}\p{Emoji_Modifier}\uFE0F]|(?<=.)(?:-+ |—)`

/** All that may stand before the word: `ok, looks good to me,`. Anything else may negate it, list it or ask for it. */
const APPROVAL = runOf(`
  ok, okay, k, yes, yeah, yep, yup, sure, alright, all, right, fine, good, great, nice, perfect, cool, lgtm, looks, look,
  sounds, to me, for me, so far, got it, understood, makes sense, no problem, thanks, thank you, approved, agreed,
  agree and, agree, go ahead, go on, keep going, continue, proceed, hereby, said, reviewed, checked, i've, i do, i, we,
  that's, it's, that, this, it, everything, the plan, the diff, the changes, is fine, is good, works, work,
  好的, 好, 行, 嗯, 是的, 对, 可以, 同意, 没问题, 没有问题, 收到, 明白, 继续, 看起来, 不错, 看过, 方案, 谢谢,
  我们, 我, 已经, 已, 那就, 那, 吧, 了, 啊`)

/** What may follow it and add nothing: `please, go ahead`. */
const COURTESY = runOf(`
  ${WORD}, please, thanks, thank you, now, all, yes, ok, and, you can, you may, go ahead, go on, go for it, go, proceed,
  continue, carry on, keep going, do it, 了, 吧, 啦, 啊, 哈, 谢谢, 无误, 可以, 开始, 执行, 你, 去, 动手, 请, 继续`)

/** `I confirm the changes`. With nobody named, `confirm the changes` is a request. */
const I_CONFIRM =
  /(?:\b(?:i|we) |我们?) ?\0 ?(?:it|this|that|(?:the|these) (?:changes?|plan)|这[些个](?:修改|改动|方案))/

/** `confirm but skip the docs`, `confirm and continue with the rest`, `confirm 把剩下的改完`. */
const RUNS_ON = /^ ?(?:but\b|(?:and )?(?:go ahead|proceed|continue|carry on) (?:with|and)\b|但|不过|把|继续)/
/** `confirm: go ahead with it`, or the same on a new line. Other text there is a label's value, or pasted. */
const LEADS_ON = /^ *[:\n]\s*(?:but|and|also|just|then|go ahead|proceed|continue|但|不过|另外|继续)(?![a-z])/
/** `confirm, and…`, `confirm. Then…`, `confirm please - …`, but not `confirm.ts`. */
const ENDS_CLAUSE = /^[*"”]*(?: ?(?:please|无误|了|吧))?(?:[,;!。]|\.\s| ?—| -+ )/

/** A next clause that takes the word back: `actually no`, `wait`, `算了`. */
const RETRACTION = runOf(`
  actually, no, nope, not, don't, do not, wait, hold on, stop, yet, never mind, nevermind, just kidding, scratch that,
  but, 不要, 不行, 不对, 不, 先别, 等等, 等一下, 算了`)
/** A next clause that makes it a request, a condition or a list: `that it works`, `if green`, `cancel and retry`. */
const DOUBT = /^(?:that(?!')|whether|if|once|when|or|cancel|deny|reject|如果|或|取消|拒绝)(?![a-z])|^[a-z]+$|^.{1,2}$/

/** Whether a message opens with the word as plain consent. An instruction may follow. */
export function consents(message: string, word: string): boolean {
  const text = fold(message)
    .replace(wholeWord(fold(word)), WORD)
    .replace(I_CONFIRM, WORD)
  const rest = text.replace(APPROVAL, '')
  if (!rest.startsWith(WORD)) return false

  const after = rest.slice(WORD.length)
  const instruction = after.replace(COURTESY, '')
  if (instruction === '') return true
  const [sentence = ''] = instruction.split(/[!。\n]|\.\s/, 1)
  const [clause = ''] = sentence.split(/[,;.、]/, 1)
  if (/[?吗]|是否/.test(sentence) || (clause !== '' && clause.replace(RETRACTION, '') === '')) return false
  return RUNS_ON.test(after) || LEADS_ON.test(after) || (ENDS_CLAUSE.test(after) && !DOUBT.test(clause.trim()))
}

/** Matches the longest run of these phrases and filler at the start of a text. */
function runOf(list: string): RegExp {
  const phrases = list.split(',').map(phrase => wholeWord(phrase.trim()).source)
  return new RegExp(`^(?:${[...phrases, FILLER].join('|')}){0,100}`, 'u')
}

/** `ok` is not found in `looks`. Chinese has no spaces, so its words are found anywhere. */
function wholeWord(word: string): RegExp {
  const escaped = word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  return new RegExp(`${/^\w/.test(word) ? '\\b' : ''}${escaped}${/\w$/.test(word) ? '\\b' : ''}`, 'g')
}

/** NFKC turns full-width letters and punctuation into their ASCII forms. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll(WORD, ' ').replaceAll('’', "'").trim()
}
