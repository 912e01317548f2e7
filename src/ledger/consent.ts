/** What may stand before the word in its clause. Anything else may negate it, or ask the agent to confirm. */
const AGREEMENT = phrases(`
  ok, okay, k, yes, yeah, yep, yup, sure, alright, all right, fine, good, great, lgtm, looks good, sounds good, got it,
  agreed, agree and, agree, go ahead and, go ahead, hereby, said, i do, i, we,
  好的, 好, 行, 嗯, 是的, 对, 可以, 同意, 没问题, 收到, 继续, 我们, 我, 已, 那就, 那, 吧`)
/** What may follow it, if the clause ends there. */
const COURTESY = phrases(`
  please, thanks, thank you, now, all, yes, ok, go, 了, 吧, 啦, 啊, 哈, 谢谢, 无误, 可以, 开始, 执行, 你, 去, 动手`)
/** Likewise, but only after "I": with nobody named, "confirm the changes" is a request. */
const CONFIRMED = phrases('it, this, that, these, the, changes, change, plan, 这些, 这个, 修改, 改动, 方案')
/** What may follow it and lead into the task. */
const GO_AHEAD = phrases(`
  go ahead, go on, go for it, proceed, continue, carry on, keep going, do it, but, 继续, 请继续, 可以继续, 你继续, 把, 但`)

/** Code, quotations and list items. */
const QUOTED = /```[^]*?(?:```|(?![^]))|`[^`\n]*`|^[ \t]*(?:>|(?:[-*•]|\d+[.)]) ).*$/gm
const SENTENCE_END = /(?<=[!?。\n])|(?<=\.)(?=\s)/
const CLAUSE_END = /[,;—]| - /
/** A question, a condition, or the start of a list. */
const DOUBT = /[?吗、]|:.|^\W*(?:if|when|once|after|before|until|unless)\b|^\s*(?:如果|要是|等)/
const RETRACTION = /^[\s.!。]*(?:(?:actually|no|not|wait|yet|never ?mind|不要|不行|不|等等|算了)[\s.!。]*)+$/
const ONE_WORD = /^\s*[a-z]+\W*$/
const ORNAMENT = /[^\p{L}\p{N}]+/gu
const WORD = '\0'
/** Past this length a clause is prose or pasted text. */
const LONGEST_CLAUSE = 200

/** Whether a message says the word as consent, rather than negating, quoting or merely using it. */
export function consents(message: string, word: string): boolean {
  // The word itself may hold punctuation, so it is set aside before the message is cut.
  const marked = fold(message).replace(QUOTED, ' code ').replaceAll(fold(word), WORD)
  if (!marked.includes(WORD)) return false
  const sentences = marked.split(SENTENCE_END).map(text => text.split(CLAUSE_END))
  return sentences.some((clauses, index) => {
    const at = clauses.findIndex(isConsent)
    if (at < 0 || clauses.slice(0, at).some(clause => DOUBT.test(clause))) return false
    // In "Is the build green? Confirm." it asks for an answer.
    if (at === 0 && sentences[index - 1]?.at(-1)?.endsWith('?')) return false
    const previous = clauses[at - 1]?.slice(0, LONGEST_CLAUSE) ?? ''
    const next = (clauses[at + 1] ?? sentences[index + 1]?.[0] ?? '').slice(0, LONGEST_CLAUSE)
    const isListItem = ONE_WORD.test(previous) && strip(previous, AGREEMENT) !== '' && ONE_WORD.test(next)
    return !RETRACTION.test(next) && (!isListItem || leadsOn(next))
  })
}

function isConsent(clause: string): boolean {
  // Touching a letter, path or call, the word is part of something else.
  if (clause.length > LONGEST_CLAUSE || /[?吗]|[\w./@#$-]\0|\0(?:[\w(/=-]|\.\w)/.test(clause)) return false
  const [before = '', ...others] = clause.split(WORD)
  if (others.length === 0 || strip(before, AGREEMENT) !== '') return false
  const after = others.join(' ')
  return leadsOn(after) || (/\b(?:i|we)\b|我/.test(before) && strip(after, [...CONFIRMED, ...COURTESY]) === '')
}

function leadsOn(text: string): boolean {
  const rest = strip(text, ['and', 'you can', 'you may', 'please', 'now', '了', '吧'])
  return strip(text, COURTESY) === '' || GO_AHEAD.some(phrase => startsWith(rest, phrase))
}

function strip(text: string, leading: string[]): string {
  const rest = text.replace(ORNAMENT, ' ').trim()
  const phrase = leading.find(candidate => startsWith(rest, candidate))
  return phrase === undefined ? rest : strip(rest.slice(phrase.length), leading)
}

function startsWith(text: string, phrase: string): boolean {
  return text.startsWith(phrase) && !/^[a-z]{2}/.test(text.slice(phrase.length - 1))
}

/** NFKC turns full-width letters and punctuation into their ASCII forms. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll(WORD, ' ').trim()
}

function phrases(list: string): string[] {
  return list.split(',').map(phrase => phrase.trim())
}
