import type { Stake } from '../../analysis/risk/stake.ts'

const some = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`

const what: Record<Stake['what'], (items: string, count: number) => string> = {
  changes: (items, count) => `Discards your uncommitted changes to ${some(count, 'file')}: ${items}`,
  untracked: (items, count) => `Destroys ${count === 1 ? 'what' : `${count} files that`} git has no copy of: ${items}`,
  history: items => `Deletes a repository's history: ${items}`,
  branch: items => `Drops commits that no other branch has, from: ${items}`,
  commits: (items, count) => `Drops ${some(count, 'commit')} that no other branch has: ${items}`,
  stash: (items, count) => `Discards the work in ${some(count, 'stash', 'stashes')}: ${items}`,
  reflog: (items, count) => `Forgets ${some(count, 'commit')} that only the reflog still holds: ${items}`,
  unresolved: items => `Deletes or replaces something that is only known when it runs: ${items}`,
  unchecked: items => `May destroy work, and git couldn't say whether it does: ${items}`,
  readsSecret: items => `Brings a credential file into the conversation: ${items}`,
  sendsSecret: items => `Sends a credential file to another machine: ${items}`,
  overwritesSecret: items => `Replaces a credential file: ${items}`,
  stagesSecret: items => `Forces a credential file into git, from where a push sends it on: ${items}`,
  searchesSecret: items => `Searches a credential file, in a way that its lines can't be withheld: ${items}`,
  searchesDenied: items =>
    `Searches a file that a rule keeps from the agent, in a way that its lines can't be withheld: ${items}`,
  deletesOutside: items => `Deletes outside the workspace: ${items}`,
  replacesOutside: items => `Replaces what is outside the workspace: ${items}`,
  movesOutside: items => `Moves away what is outside the workspace: ${items}`,
  permissions: items => `Changes owners or permissions outside the workspace: ${items}`,
  startup: items => `Changes what happens at each login or in each new shell: ${items}`,
  hook: items => `Changes a git hook, which git will run: ${items}`,
  systemFile: items => `Changes a system file or device: ${items}`,
}

export const en = {
  list: (items: string[]) => items.join(', '),
  what,
  withheld: (files: string) =>
    `[dsh-grant-ledger] Withheld the matching lines of files that are secret or that a rule keeps from you: ${files}. If you need one, read it by name, and the user's rules will decide.`,
}
