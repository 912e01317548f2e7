import { readFileSync, statSync } from 'node:fs'
import { anyName, anyPiece } from '../names.ts'
import { hasSecret } from '../secrets.ts'

const atEnd = (patterns: string): RegExp => new RegExp(`(^|/)(${anyPiece(patterns).source})$`, 'i')

/** How a credential file's path ends, as in `api/.env.local` and any tool's `~/.config/tool/auth.json`. */
const SECRET = atEnd(String.raw`
  \.env([._-][^/]*)? [^/]+\.env \.dev\.vars(\..*)? \.envrc \.secrets? secrets?\.(ya?ml|json|toml|txt|properties)
  id_(rsa|dsa|ecdsa|ed25519)[\w-]* ssh_host_\w+_key [^/]+\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfstate(\.backup)?)
  [^/]*secrets?[^/]*\.tfvars \.?credentials\.(json|ya?ml|toml|db|csv|tfrc\.json) client_secret[^/]*\.json
  [^/]*(service[_-]?account|adminsdk)[^/]*\.json application_default_credentials\.json kubeconfig(\.ya?ml)?
  [._]netrc \.(npmrc|yarnrc\.yml|pypirc|pgpass|my\.cnf|git-credentials|vault-token|s3cfg|boto|htpasswd|terraformrc)
  \.ssh(/(?!config$|known_hosts|authorized_keys|allowed_signers).*)? \.aws(/(sso|cli)/cache(/.*)?)?
  \.gnupg(/private-keys-v1\.d(/.*)?|/secring\.gpg)? \.kube(/config)? \.docker/config\.json
  \.config/(gh/hosts\.yml|hub|glab-cli/config\.yml|rclone/rclone\.conf|doctl/config\.yaml|sops/age/.*)
  gcloud/(access_tokens\.db|legacy_credentials/.*) \.azure/(accessTokens|msal_token_cache)[^/]* \.m2/settings\.xml
  (\.config/[^/]+|\.[\w-]+)/(credentials|(access[_-]?)?token|api[_-]?key|(auth|token)\.(json|toml|ya?ml))
  huggingface/token containers/auth\.json pypoetry/auth\.toml etc/(kubernetes/[\w-]+\.conf|rancher/\w+/(k3s|rke2)\.yaml)
  \.dbt/profiles\.yml \.databrickscfg kaggle\.json (key|keystore|signing)\.properties \.sentryclirc
  \.(fly|railway|snowflake|snowsql|mc)/(config|connections)(\.(ya?ml|toml|json))?
  Library/Keychains(/.*)? Default/(Login\sData|Cookies) etc/g?shadow-? proc/[^/]+/environ run/secrets/.*`)
/** Examples, code and public keys: `.env.example`, `secrets.ts`, `ca.pem`. */
const NOT_SECRET = anyName(String.raw`
  (.*[._-])?(example|examples|sample|template|tmpl|tpl|dist|defaults?|schema)(\.\w+)? .*\.(pub|crt|md|[cm]?[jt]s|py|rb)
  (.*[._-])?(public|pub|pubkey|cert|certificate|cacert|ca|chain|fullchain|bundle|csr)([._-]key)?\.(pem|key) debug\.keystore`)
/** A project's own copy of these mostly holds settings, and no secret. */
const MAY_BE_SETTINGS = /\/\.(npmrc|yarnrc\.yml|envrc)$/
const MAX_BYTES = 100_000

/** Whether a path is that of a credential file, or of a folder of them, by its name alone. */
export function isSecretFile(path: string): boolean {
  return (
    SECRET.test(path) && !NOT_SECRET.test(path.slice(path.lastIndexOf('/') + 1)) && !path.includes('/node_modules/')
  )
}

/** As `isSecretFile`, unless a look inside shows only settings or a public key. */
export function holdsSecret(path: string): boolean {
  if (!isSecretFile(path)) return false
  const isSettings = MAY_BE_SETTINGS.test(path)
  const text = isSettings || /\.(pem|key)$/.test(path) ? smallText(path) : undefined
  if (text === undefined) return true
  return isSettings
    ? hasSecret(text) || /_auth/.test(text.replace(/.*\$\{.*/g, ''))
    : !/BEGIN (CERT|(RSA )?PUBLIC)/.test(text) || text.includes('PRIVATE KEY')
}

function smallText(path: string): string | undefined {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size < MAX_BYTES ? readFileSync(path, 'utf8') : undefined
  } catch {
    return undefined
  }
}
