import { anyName } from '../names.ts'
import type { Assignment } from './steps.ts'

/** Variables that make even a reading program run other code or write a file. */
const HIJACKS = anyName(`
  LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES BASH_ENV PROMPT_COMMAND NODE_OPTIONS PERL5OPT RUBYOPT LESSOPEN LESSCLOSE
  (GIT_|GH_|MAN|SYSTEMD_|AWS_)?PAGER GIT_EXTERNAL_DIFF GIT_SSH(_COMMAND)? GIT_EXEC_PATH GIT_CONFIG_(COUNT|PARAMETERS)
  (GIT|SSH|SUDO)_ASKPASS GIT_PROXY_COMMAND KUBECTL_EXTERNAL_DIFF TAR_OPTIONS`)

/** Variables that change which code a program loads, or which system it acts on. */
const STEERS = anyName(`
  .*PATH .*_?OPTS? .*OPTIONS .*FLAGS .*EDITOR VISUAL BROWSER SHELL ENV ZDOTDIR CC CXX LD AR RUSTC .*WRAPPER .*_RUNNER
  .*LINKER .*_COMMAND .*_CMD .*HOME .*CONFIG.* .*(NPM|YARN|BASH|CURL|WGET|INPUT)RC
  .*STARTUP.* .*PLUGINS? .*PRELOAD .*_REQUIRE .*HOOKS? PERL5?LIB
  RUBYLIB MAKEFILES BUNDLE_GEMFILE GIT_(DIR|WORK_TREE|INDEX_FILE|TEMPLATE_DIR) DYLD_.* CORECLR_.* TF_CLI_ARGS.*
  .*REGISTRY .*INDEX_URL .*PROXY DOCKER_(HOST|CONTEXT) (AWS|AZURE)_PROFILE DATABASE_URL PGHOST HUSKY SKIP DESTDIR`)

const HARMLESS_VALUE = /^(|cat|less|more|true|:)$/
const HARMLESS_NODE_OPTION = anyName(String.raw`
  --max[-_][\w-]+=\d+ --no-(warnings|deprecation) --enable-source-maps --experimental-vm-modules --trace-\w+
  --openssl-legacy-provider`)
const RELATIVE_PATH_ENTRY = /(^|[:;])(?![/~$]|[A-Z]:|\\)/i

export function steersProgram({ name, value }: Assignment): boolean {
  if (!(HIJACKS.test(name) || STEERS.test(name)) || HARMLESS_VALUE.test(value.value)) return false
  return !value.value.split(' ').every(option => HARMLESS_NODE_OPTION.test(option))
}

export function hijacksReader(assignment: Assignment): boolean {
  if (assignment.name === 'PATH') return RELATIVE_PATH_ENTRY.test(assignment.value.value.replaceAll('$env:', '$'))
  return HIJACKS.test(assignment.name) && steersProgram(assignment)
}

export const spellAssignment = ({ name, value }: Assignment): string => `${name}=${value.value}`
