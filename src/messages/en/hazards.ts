import type { Hazard } from '../../analysis/programs/hazards/hazard.ts'

export const en: Record<Hazard, (items: string) => string> = {
  forcePush: items => `Overwrites history on a git remote, where others' commits may be lost: ${items}`,
  leasedPush: items => `Overwrites the history of a shared branch on a git remote: ${items}`,
  deleteRef: items => `Deletes branches or tags on a git remote: ${items}`,
  data: items => `Deletes or overwrites data in a database: ${items}`,
  volume: items => `Deletes containers or volumes, and the data in them: ${items}`,
  delete: items => `Deletes something in a cloud, a cluster or a service: ${items}`,
  overwrite: items => `Overwrites or takes down something in a cloud, a cluster or a service: ${items}`,
  apply: items => `Changes live infrastructure, which may replace or delete parts of it: ${items}`,
  deploy: items => `Deploys, replacing what is live now: ${items}`,
  publish: items => `Publishes a release, which can't be taken back once others have it: ${items}`,
  expose: items => `Makes something public: ${items}`,
  guessed: items => `May delete something for good, going by its words: ${items}`,
  otherMachine: items => `Deletes, replaces or stops something on another machine or in a container: ${items}`,
  reveal: items => `Prints a secret into the conversation, which the model's provider receives: ${items}`,
  replaceSecret: items => `Replaces or deletes a stored secret: ${items}`,
  root: items => `Runs with administrator rights, and so can change anything on this machine: ${items}`,
  disk: items => `Erases or repartitions a disk, or deletes its snapshots: ${items}`,
  schedule: items => `Adds, replaces or removes jobs that run later on their own: ${items}`,
  machine: items => `Changes this machine's services, accounts, software or settings: ${items}`,
  download: items => `Runs code straight from the network, unread: ${items}`,
}
