import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'

/** `host:path` or `user@host:path`, but not `C:\path`. */
export const isRemote = (word: Word | undefined): boolean => /^[^/:]{2,}:/.test(word?.value ?? '')

/** `/`, `/etc/nginx`, `/var/www/site` or `~/.ssh/config`. */
export const isSystemPath = (path: string): boolean =>
  /^\/((etc|usr(?!\/src)|boot|s?bin|lib\w*|var\/(lib|www))(\/.*)?)?$|\.ssh\//.test(path)

/** The target of a copy, if it is in one of another machine's own folders, such as `/etc`. */
export function landsInSystem({ operands }: Arguments): string | undefined {
  const target = operands.at(-1)
  return isRemote(target) && isSystemPath(target!.value.replace(/^[^:]*:/, '')) ? target!.value : undefined
}
