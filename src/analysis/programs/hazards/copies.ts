import type { Word } from '../../shell/steps.ts'
import type { Arguments } from '../arguments.ts'

/** `host:path` or `user@host:path`, but not `C:\path`. */
export const isRemote = (word: Word | undefined): boolean => /^[^/:]{2,}:/.test(word?.value ?? '')

const SYSTEM_FOLDER = /:\/((etc|usr|boot|s?bin|lib\w*|var\/(lib|www))(\/.*)?)?$|\.ssh\//

/** The target of a copy, if it is in one of another machine's own folders, such as `/etc`. */
export function landsInSystem({ operands }: Arguments): string | undefined {
  const target = operands.at(-1)
  return isRemote(target) && SYSTEM_FOLDER.test(target!.value) ? target!.value : undefined
}
