import { anyPiece } from './names.ts'

const MASK = '***'

const SECRET_WORD = anyPiece(`
  token secret passw passphrase credential api.?key [_-]key([_-](live|prod|test))?$ (db|store|key|admin|root|user|require)pass$
  masterauth$ ^pin$ mnemonic$ (^|[_.-])(t?otp|pin[_-]?code|passcode|(otp|mfa|2fa|auth|recovery|verification)[_-]?code)$
  (access|private|auth|signing|license|encryption|master|account).?key
  (^|[_.-])(pass|pwd?|pat|auth|authorization|cookie|sig|signature)$`)
/** Names that only point at a secret, or count something else. */
const NOT_THE_SECRET = anyPiece(`
  [_-](file|path|dir|name|id|url|stdin|type|limit|count|length)$ tokens$ tokeniz helper$ ^(old)?pwd$
  ^-*(no|ask|sort|partition|primary|cache)[_-]`)

export const isSecretName = (name: string): boolean => SECRET_WORD.test(name) && !NOT_THE_SECRET.test(name)

const TOKEN_PREFIXES =
  'gh[pousr]_ github_pat_ glpat- [sr]k_(?:live|test)_ sk- xox[a-z]- npm_(?!config|package) hf_ pypi- AIza hv[sbr]\\. dop_v1_ shpat_ whsec_ xapp- dckr_pat_ tskey- ya29\\. SG\\.'
const READS_SECRET = '--password-stdin|--with-token|sudo -S|secret (?:set|put|create)|chpasswd'

/** Most text has none of these, and needs no closer look: what leads to a secret, or a part of its name. */
const POSITION_HINT = anyPiece(String.raw`
  secret passw sshpass identified private\skey keygen [?&](key|code)= <(token|apikey) with-token authorization cookie
  bearer ://\S{0,300}@ curl https?\s mysql twine maria mongo redis login unseal openssl sqlcmd zip sudo\s-S securestring
  hook /bot A[KS]IA eyJ ${TOKEN_PREFIXES}`)
const NAME_HINT = anyPiece('token pass pw credential key auth sig(nature)?= pat= vault otp pin code mnemonic')

/** A quoted or bare value. A quote that is never closed runs to the end of the line. */
const VALUE = String.raw`((?:\\?"[^"\n]*"?|'[^'\n]*'?|[^\s"'&;|]+)(?:(?<=\\)[\s"'&;|][^\s"'&;|]*){0,50})`
const pattern = (source: string, flags = 'g'): RegExp => new RegExp(source, flags)
const optionOf = (programs: string, option: string): RegExp =>
  pattern(String.raw`(\b(?:${programs})\b[^\n|;&]{0,300}?\s(?:${option}))${VALUE}`)

/** Each captures what comes before the secret, then the secret. */
const BY_POSITION = [
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)([\w+/=\s\\]+)/g,
  /(\b(?:authorization|cookie)["']?\s?[:=]\s{0,4}["']?(?:(?:bearer|basic|token|digest) )?)((?:[^"'\n;|&]|[;&](?= ?[\w-]+=)){1,4000})/gi,
  /(\bbearer )([\w.~+/=-]{6,})/gi,
  /(:\/\/[^\s/:@"']{0,200}:)(?!\d+\/)([^\s"']{1,400})(?=@)/g,
  /(\b(?:password|identified (?:with \w+ )?by) \\?['"])([^'"\\\n]+)(?=\\?['"])/gi,
  /(https?:\/\/)([\w-]{16,400})(?=@)/g,
  /([?&](?:key|code)=)([\w.~%+-]{8,})/g,
  // A chat's webhook, whose address is its password: Slack's, Discord's, Feishu's, Teams' or Telegram's.
  /(hooks\.(?:slack|zapier)\.com\/\w+\/|\/api\/(?:v\d+\/)?webhooks\/(?=\d{10}|\d+\/[\w-]{16})|\/bot\/v\d\/hook\/|\/webhookb2\/|\/bot(?=\d+:))([\w/@:.-]+)/g,
  /(:\/\/[^\s"']{1,200}?\/(?:web)?hooks?\/)([\w-]{20,})/g,
  optionOf('curl', String.raw`-[a-zA-Z]{0,6}[uUb] ?|--(?:proxy-)?user[ =]`),
  optionOf(String.raw`mysql\w{0,10}|mariadb`, '-p'),
  optionOf(String.raw`sshpass|login|twine|mongo\w{0,10}`, '-p ?'),
  pattern(
    String.raw`(\b(?:echo|printf) (?:-n |['"]%s['"] )?)((?:"[^"\n]*"|'[^'\n]*'|[^|;&"'\n]){1,500}?)(?= ?\|[^|\n]{0,200}(?:${READS_SECRET}))`,
  ),
  pattern(String.raw`((?:${READS_SECRET})[^|\n]{0,200}?<<< ?)${VALUE}`),
  optionOf('redis-cli', '-a |AUTH |auth '),
  optionOf('ssh-keygen', '-[NP] '),
  optionOf('https?(?= )', '-a '),
  optionOf('cargo|vault|bao', 'login (?:-\\S+ ){0,4}(?!\\w+=|-)|unseal '),
  optionOf('openssl enc', '-[kK] '),
  /(<(?:password|secret|token|apikey)>)([^<\n]{1,400})(?=<\/)/gi,
  pattern(String.raw`(\bhtpasswd -\w*b\w* (?:\S+ ){1,2})${VALUE}`),
  optionOf('sqlcmd|zip|unzip', '-P ?'),
  // Whatever it is called: `kubectl create secret generic db --from-literal=url=…`.
  pattern(String.raw`(--from-literal(?<=\bsecret [^\n|;&]{0,2000})[ =]["']?[\w.-]+=)([^\s"'&;|]+|"[^"\n]*"|'[^'\n]*')`),
  optionOf('secret set', '-b ?|--(?:body|value)[ =]'),
  pattern(String.raw`(ConvertTo-SecureString\s+(?:-(?:String|AsPlainText|Force)\s+){0,3})${VALUE}`, 'gi'),
  pattern(String.raw`()\b((?:${TOKEN_PREFIXES.replaceAll(' ', '|')})[\w.-]{16,})`),
  /()\b(A[KS]IA[A-Z0-9]{16}|eyJ[\w-]{8,2000}\.[\w.-]{8,})/g,
]

/** Each captures a name, and ends where its value starts. */
const BY_NAME = [
  // `TOKEN=`, `"password" : `, `environ['API_KEY'] = ` or `:secret => `.
  /(?<![\w.-])([\w.-]{1,80})(?:\\?["']\]?\s{0,8}(?::=|=>|[=:])\s{0,8}| {0,8}(?::=|=>|=) {1,8}| {1,8}=(?=["'])|=|: {0,8})(?![=:/])/g,
  // `setenv("API_KEY", `.
  /(?<=(?:[sS]et\w{0,20}|putenv|getenv|\.get|\.put)\(\\?["'])([\w.-]{1,80})\\?["'], ?/g,
  /(?<![\w-])(--?[a-zA-Z][\w-]{1,60}) +/g,
  /(?<=\b(?:set|SET|setx|config) )(\S{1,120}) +/g,
]
const CONTINUATION = / ?[\\`]\r?\n[ \t]*/g
const NEXT_VALUE = pattern(VALUE, 'y')

/** A reference to a variable, or the next option, gives nothing away. */
const isValue = (text: string): boolean =>
  !/^["']?(\$[\w{(]|--?[a-z]|\*\*\*|["']?$)/.test(text) || /^'\$|\$\{\w+:?[-=][^}]/.test(text)

/** In `grep 'TOKEN=' a; rm 'b'`, the quote after the name ends a string, and starts no value. */
const CLOSING_QUOTE = /["'](?=\s|$)|(["'])(?<=\1[^\s"']{3,80}\1)[;|&)>]/y

function closesString(text: string, at: number): boolean {
  CLOSING_QUOTE.lastIndex = at
  return CLOSING_QUOTE.test(text)
}

/** Replaces credentials with `***`. It knows them by their names, their places in a command and their shapes. */
export function maskSecrets(text: string): string {
  const byPosition = POSITION_HINT.test(text)
  if (!byPosition && !NAME_HINT.test(text)) return text
  const joined = text.replace(CONTINUATION, ' ')
  let masked = joined
  for (const rule of byPosition ? BY_POSITION : []) {
    masked = masked.replace(rule, (all, before: string, secret: string, at: number) => {
      const isText = [at + before.length - 1, at + before.length].some(quote => closesString(masked, quote))
      return isValue(secret) && !isText ? before + MASK : all
    })
  }
  masked = BY_NAME.reduce(maskNamed, masked)
  return masked === joined ? text : masked
}

function maskNamed(text: string, rule: RegExp): string {
  let masked = ''
  let from = 0
  for (const { 0: lead, 1: name = '', index } of text.matchAll(rule)) {
    // A header's value is masked by now, and its scheme is no secret.
    if (index < from || !isSecretName(name) || /^(authorization|cookie)$/i.test(name)) continue
    if (closesString(text, index + lead.length)) continue
    NEXT_VALUE.lastIndex = index + lead.length
    const value = NEXT_VALUE.exec(text)?.[0] ?? ''
    masked += text.slice(from, index) + lead + (isValue(value) ? MASK : value)
    from = index + lead.length + value.length
  }
  return masked + text.slice(from)
}

export const hasSecret = (text: string): boolean => maskSecrets(text) !== text
