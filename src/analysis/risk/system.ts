import { isWritten } from '../locations.ts'
import { anyName } from '../names.ts'
import type { FilePart, Part } from '../parts.ts'
import { below } from '../paths.ts'
import type { Place } from '../types.ts'
import type { Step } from './actions.ts'
import { stakesOf } from './stake.ts'
import type { Found, Stake } from './stake.ts'
import { inProject, isTemporary, shown } from './zones.ts'

/** Below the home folder: what runs at each login or in each shell, or says who may log in. */
const STARTUP = anyName(String.raw`
  \.(bashrc|bash_(profile|login|logout|aliases)|profile|z(shrc|shenv|profile|login|logout)|[ck]shrc|tcshrc|login)
  \.(xinitrc|xprofile|xsession|pam_environment) \.(bashrc|zshrc)\.d/.* \.ssh/(authorized_keys2?|config|rc)
  \.config/(fish/(config\.fish|conf\.d/.*)|zsh/\.z\w+|nushell/\w+\.nu|(autostart|systemd|environment\.d)/.*)
  Library/LaunchAgents/.* .*PowerShell/[\w.]*profile\.ps1 AppData/.*/Programs/Startup/.*`)
/** The machine's own settings, its kernel's and its disks. */
const SYSTEM = anyName(String.raw`
  (/private)?/(etc|boot)/.* /(proc/sys|sys/).* /var/spool/cron/.* /Library/Launch(Agents|Daemons)/.*
  /(usr/)?lib/systemd/.* /dev/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper/|k?mem).* [a-z]:/Windows/(?!Temp/).*`)
const HOOK = /\/\.git\/(.*\/)?hooks(\/(?!.*\.sample$)|$)/
/** What package managers and compilers fetch or make again. */
const CACHE = anyName(String.raw`
  (.*/)?(\.cache|Library/Caches|node_modules|__pycache__|Xcode/DerivedData|AppData/Local/([\w-]*cache|Temp|pip))(/.*)?
  .*/\.(npm|pnpm-store|node-gyp|ccache|yarn/(berry/)?cache|bun/install/cache|cargo/(registry|git)|gradle/(caches|daemon|wrapper))(/.*)?
  .*/(\.m2/repository|\.nuget/packages|\.ivy2/cache|\.composer/cache|\.pub-cache|pnpm/store|go/pkg/mod)(/.*)?
  /var/(cache|lib/apt/lists)(/.*)? /(dev|proc)/.*`)
const PERMISSIONS = /^(chmod|chown|chgrp|chattr|setfacl|set-acl)$/

/** What a part does to the machine outside the workspace, and to the files that run code later. */
export function systemAtStake({ part, index, actions, codeFiles, analysis: { place }, isOwn }: Step): Stake[] {
  const changed = [...filesOf(part), ...codeFiles].filter(isWritten)
  if (actions.length === 0 && changed.length === 0) return []
  const isOutside = (path: string): boolean =>
    inProject(path, place) === undefined &&
    !isTemporary(path, place) &&
    !CACHE.test(path) &&
    !isOwn(path) &&
    place.kindOf?.(path) !== 'missing'
  const found: Found[] = []
  const setsPermissions = part.kind === 'command' && PERMISSIONS.test(part.invocation.identity.family)
  for (const { locations, word } of changed) {
    if (/^(\$\()?\$PROFILE\b/i.test(word.value)) found.push(['startup', word.value])
    for (const { path, real, is } of locations) {
      const what = specialFile(path, place) ?? specialFile(real, place)
      const opensUp = setsPermissions && is === 'folder' && part.invocation.has('-R', '-r') && isOutside(real)
      // Tightening `~/.ssh/config` or making a hook executable is no change to what it says.
      if (opensUp || (setsPermissions && what === 'systemFile')) found.push(['permissions', shown(real, place)])
      else if (what && !setsPermissions) found.push([what, shown(path, place)])
    }
  }
  const named = new Set(found.map(([, item]) => item))
  const add = (what: Stake['what'], path: string): void => {
    if (isOutside(path) && !named.has(shown(path, place))) found.push([what, shown(path, place)])
  }
  for (const action of actions) {
    if (action.does === 'unresolved') continue
    const { root, takes } = action.target
    // `/tmp/build-$id` is taken to be a temp file, though the workspace may lie there too.
    if (!(takes && place.temp.some(temp => below(temp, root, place) === '')))
      add(action.does === 'remove' ? 'deletesOutside' : 'replacesOutside', root)
    if (action.does === 'move') add('movesOutside', action.from)
  }
  return stakesOf(found, index)
}

/** A new folder changes no settings, wherever it is. */
const filesOf = (part: Part): FilePart[] =>
  part.kind === 'file'
    ? [part]
    : part.kind === 'command' && part.invocation.identity.family !== 'mkdir'
      ? part.files
      : []

function specialFile(path: string, place: Place): Stake['what'] | undefined {
  if (HOOK.test(path)) return 'hook'
  if (STARTUP.test(below(place.home, path, place) ?? '')) return 'startup'
  return SYSTEM.test(path) && inProject(path, place) === undefined ? 'systemFile' : undefined
}
