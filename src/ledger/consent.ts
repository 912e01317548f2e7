/** What may stand before the word in its clause. Anything else may negate it, or ask the agent to confirm. */
const AGREEMENT = [
  'ok', 'okay', 'k', 'yes', 'yeah', 'yep', 'yup', 'sure', 'alright', 'all right', 'fine', 'good', 'great', 'lgtm',
  'looks good', 'sounds good', 'agreed', 'agree and', 'agree', 'hereby', 'i do', 'i', 'we',
  '好的', '好', '行', '嗯', '是的', '对', '可以', '同意', '没问题', '我们', '我', '已', '那就', '那', '吧',
]
/** What may follow it and end the clause. */
const COURTESY = ['please', 'thanks', 'thank you', 'now', 'all', 'yes', 'ok', '了', '吧', '啦', '啊', '哈', '谢谢']
/** What may follow it and lead into the task. */
const GO_AHEAD = [
  'go', 'proceed', 'continue', 'carry on', 'keep going', 'do it', 'and', 'but', 'you can', 'you may',
  '继续', '请继续', '开始', '可以', '执行', '去', '你去', '你继续', '你可以', '动手', '但',
]

const QUOTED = /```[^]*?(?:```|(?![^]))|`[^`\n]*`|^ {0,3}>.*$/gm
const SENTENCE_END = /(?<=[!?。\n])|(?<=\.)(?=\s)/
const CLAUSE_END = /[,;、—]| - /
const DOUBT = /\?|吗|^\W*(?:if|when|once|after|before|until|unless)\b|^\s*(?:如果|要是|等)/
const RETRACTION = /^\W*(?:no|not|wait|never ?mind)\W*(?:wait|yet|really)?\W*$|^\s*(?:不|不要|不行|等等|算了)[\s。!]*$/
const ORNAMENT = /[^\p{L}\p{N}]+/gu
/** Past this length a clause is prose or pasted text. */
const LONGEST_CLAUSE = 200

/** Whether a message says the word as consent, rather than negating, quoting or merely using it. */
export function consents(message: string, word: string): boolean {
  const wanted = fold(word)
  return fold(message).replace(QUOTED, ' code ').split(SENTENCE_END).some(sentence => {
    if (!sentence.includes(wanted)) return false
    // The word itself may hold punctuation, so it is set aside before the sentence is cut.
    const marked = sentence.replaceAll(wanted, '\0')
    const clauses = marked.split(CLAUSE_END)
    const at = clauses.findIndex(isConsent)
    if (at < 0 || DOUBT.test(clauses.slice(0, at + 1).join(','))) return false
    const [previous = '', next = ''] = [at - 1, at + 1].map(index => clauses[index]?.slice(0, LONGEST_CLAUSE))
    const isListItem = strip(previous, AGREEMENT) !== '' && !followsConsent(next)
    return !isListItem && !RETRACTION.test(next)
  })
}

function isConsent(clause: string): boolean {
  // Touching a letter, path or call, the word is part of something else.
  if (clause.length > LONGEST_CLAUSE || /[\w./@#$-]\0|\0(?:[\w(/=-]|\.\w)/.test(clause)) return false
  const [before = '', ...others] = clause.split('\0')
  return others.length > 0 && strip(before, AGREEMENT) === '' && followsConsent(others.join(' '))
}

function followsConsent(text: string): boolean {
  const after = strip(text, COURTESY)
  return after === '' || GO_AHEAD.some(phrase => startsWith(after, phrase))
}

function strip(text: string, phrases: string[]): string {
  const rest = text.replace(ORNAMENT, ' ').trim()
  const phrase = phrases.find(candidate => startsWith(rest, candidate))
  return phrase === undefined ? rest : strip(rest.slice(phrase.length), phrases)
}

function startsWith(text: string, phrase: string): boolean {
  return text.startsWith(phrase) && !/^[a-z]{2}/.test(text.slice(phrase.length - 1))
}

/** NFKC turns full-width letters and punctuation into their ASCII forms. */
function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('\0', ' ').trim()
}
