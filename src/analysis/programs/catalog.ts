import { anyName } from '../names.ts'
import type { Shell } from '../shell/steps.ts'
import { Syntax, SyntaxIndex } from './syntax.ts'
import { CHECKERS } from './tables/checkers.ts'
import { CLOUD } from './tables/cloud.ts'
import { CMDLETS, CMDLET_PARAMETERS } from './tables/cmdlets.ts'
import { CONTAINER_TOOLS } from './tables/containers.ts'
import { DATABASES } from './tables/data.ts'
import { FILES } from './tables/files.ts'
import { FORGES } from './tables/forges.ts'
import { GIT } from './tables/git.ts'
import { INTERPRETERS } from './tables/interpreters.ts'
import { LAUNCHERS } from './tables/launchers.ts'
import { NETWORK } from './tables/network.ts'
import { PACKAGES } from './tables/packages.ts'
import { SECRET_STORES } from './tables/secrets.ts'
import { SYSTEM_PACKAGES } from './tables/system-packages.ts'
import { SYSTEM } from './tables/system.ts'
import { TEXT } from './tables/text.ts'
import { TOOLCHAINS } from './tables/toolchains.ts'

export const PROGRAM_TABLES = [
  FILES,
  TEXT,
  LAUNCHERS,
  INTERPRETERS,
  SYSTEM,
  GIT,
  FORGES,
  PACKAGES,
  SYSTEM_PACKAGES,
  CHECKERS,
  TOOLCHAINS,
  NETWORK,
  DATABASES,
  CONTAINER_TOOLS,
  CLOUD,
  SECRET_STORES,
]

const UNKNOWN = new Syntax('', {})
/** A file of the project's own. Its arguments are data, as those of a script that an interpreter runs. */
const SCRIPT = new Syntax('', {})

/** Folders in which a file is the program that its name says. */
const INSTALLED = anyName(String.raw`
  (/usr(/local)?|/opt/homebrew|/snap)?/s?bin/[^/]+ .*(venv|\benv|node_modules)/(\.?bin|Scripts)/[^/]+
  [a-z]:/(Windows|Program\sFiles).*`)
const VERSIONED = /^(python|pip|ruby|php|perl|lua|gcc|g\+\+|clang|clang\+\+)-?[\d.]+$/
/** The end of `mkfs.ext4`, or of `vercel@latest` and `prisma@5.1` as `npx` takes them. */
const VARIANT = /(?<=^mkfs)\..*|@(latest|next|[\d.]+)$/
const WINDOWS_EXTENSION = /\.(exe|cmd|bat|com)$/i

let programs: SyntaxIndex | undefined
let cmdlets: SyntaxIndex | undefined

export interface Identity {
  /** What a grant calls it: its bare name if it is installed, else its path. */
  name: string
  /** What every spelling of it has in common. */
  family: string
  syntax: Syntax
  /** `local`: a file that only shares its name with a known program, if that. */
  origin: 'known' | 'unknown' | 'local'
}

export function identify(spelling: string, shell: Shell, isScript = false): Identity {
  programs ??= new SyntaxIndex(PROGRAM_TABLES)
  const common = shell === 'bash' && !isScript ? programs.get(spelling) : undefined
  if (common) return { name: spelling, family: common.name, syntax: common, origin: 'known' }

  const path = spelling.replaceAll('\\', '/')
  const file = path.slice(path.lastIndexOf('/') + 1)
  const base = (shell === 'pwsh' ? file.toLowerCase() : file).replace(WINDOWS_EXTENSION, '')
  const cmdlet = shell === 'pwsh' && !isScript ? findCmdlet(file.toLowerCase()) : undefined
  if (cmdlet && !/^[./]|:/.test(path)) {
    const family = cmdlet.name.includes('*') ? base : cmdlet.name.toLowerCase()
    return { name: cmdlet.name.includes('*') ? file : cmdlet.name, family, syntax: cmdlet, origin: 'known' }
  }
  const syntax = programs.get(base.replace(VARIANT, '')) ?? programs.get(VERSIONED.exec(base)?.[1] ?? '')
  const family = syntax?.name ?? base
  if (isScript || (file !== path && !INSTALLED.test(path))) {
    return {
      name: path,
      family,
      syntax: syntax && !syntax.program.read && !isWrapper(syntax) ? syntax : SCRIPT,
      origin: 'local',
    }
  }
  return {
    name: path.includes('/') && !path.startsWith('/') ? path : base,
    family,
    syntax: syntax ?? UNKNOWN,
    origin: syntax ? 'known' : 'unknown',
  }
}

const isWrapper = (syntax: Syntax): boolean => syntax.program.runs === 'wrapper' || syntax.program.runs === 'feeder'

function findCmdlet(name: string): Syntax | undefined {
  cmdlets ??= new SyntaxIndex([CMDLETS], new Syntax('', CMDLET_PARAMETERS))
  return cmdlets.get(name)
}
