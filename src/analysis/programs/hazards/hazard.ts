import type { RiskKind } from '../../risk/risk.ts'

/** The risks that follow from a program and its words. Each has a sentence in the messages' `hazards`. */
export const HAZARDS = {
  forcePush: 'remote',
  /** `--force-with-lease` to the current branch, which is a risk only if that is a shared one. */
  leasedPush: 'remote',
  deleteRef: 'remote',
  data: 'remote',
  volume: 'remote',
  delete: 'remote',
  overwrite: 'remote',
  apply: 'remote',
  deploy: 'remote',
  publish: 'remote',
  expose: 'remote',
  /** A program that the tables lack has a word such as `destroy`. */
  guessed: 'remote',
  otherMachine: 'remote',
  reveal: 'secrets',
  send: 'secrets',
  replaceSecret: 'secrets',
  root: 'system',
  disk: 'system',
  schedule: 'system',
  machine: 'system',
  download: 'system',
} as const satisfies Record<string, RiskKind>

export type Hazard = keyof typeof HAZARDS

/** A hazard that a command has. */
export interface Danger {
  hazard: Hazard
  /** The words that show it, which a rule must spell. */
  words: string[]
  /** What it acts on, where the command's operands don't say. */
  target?: string
}
