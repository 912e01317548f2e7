import { Invocation } from '../programs/invocation.ts'

/** A subcommand without its program's own options, since `-C` and `-c` mean other things after `git checkout`. */
export function withOwnOptions(invocation: Invocation): Invocation {
  const global = invocation.flags.flatMap(flag => (flag.global ? flag.words : []))
  return global.length === 0
    ? invocation
    : new Invocation(
        invocation.words.filter(word => !global.includes(word)),
        'bash',
      )
}
