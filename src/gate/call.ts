import { existsSync } from 'node:fs'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { isSubagent, workingDirectoryOf, workspaceOf } from '../host/sessions.ts'
import { keepsDirectory } from '../host/tools.ts'
import { decide, type Allowance, type Decision } from '../ledger/decide.ts'
import type { CardEntry, DecisionEntry, Mode } from '../ledger/entry.ts'
import type { Settings } from '../ledger/settings.ts'
import { shellKey } from '../ledger/state.ts'
import { analyze, maskSecrets, type Analysis } from '../rules/index.ts'
import { printable } from '../printable.ts'
import type { Ledger, Ledgers } from '../store/ledger.ts'
import { denialText, type Refused } from './denial.ts'

type Verdict = Pick<DecisionEntry, 'verdict' | 'by' | 'counted' | 'rule' | 'grants' | 'cause' | 'outcome' | 'movesTo'>

/** How the gate left a call. With no `denial`, it may run. */
export interface Outcome {
  denial?: string
  escalation?: string
}

/** One agent call on its way through the gate. It ends in `allow` or `deny`, either of which writes its entry. */
export class GatedCall {
  readonly exec: ToolExecution
  readonly agent: Agent
  readonly ledgers: Ledgers
  readonly ledger: Ledger
  readonly settings: Settings
  readonly subagent?: string
  analysis?: Analysis
  /** Set when a way to ask that seemed to be there turns out not to be. */
  channel?: Mode['channel']
  #setting: Mode = { policy: 'ask', channel: 'none' }
  #directory: Mode['directory']
  /** Kept, since the entry must still be written when the plugin unloads, and its projections with it. */
  #turn = 0

  constructor(ledgers: Ledgers, exec: ToolExecution, agent: Agent) {
    this.exec = exec
    this.agent = agent
    this.ledgers = ledgers
    this.ledger = ledgers.of(agent)
    this.settings = ledgers.settings
    this.subagent = isSubagent(agent.session) ? agent.session.id : undefined
  }

  get setting(): Mode {
    return this.#setting
  }

  /** Returns a promise only while a parser loads. */
  analyze(): Promise<void> | undefined {
    const { exec, ledger } = this
    const directory = (this.#directory = this.#startingDirectory())
    const place = directory === undefined ? ledger.place : { ...ledger.place, directory }
    const analysis = analyze({ tool: exec.name, arguments: exec.arguments }, place)
    if (analysis instanceof Promise) return analysis.then(loaded => void (this.analysis = loaded))
    this.analysis = analysis
    return undefined
  }

  /** Decides on the ledger as it stands. Act on it without an `await`, or parallel calls could overshoot the budget. */
  decide(): Decision {
    const { exec, ledger } = this
    const state = ledger.state()
    const setting = (this.#setting = ledger.setting())
    if (this.channel) setting.channel = this.channel
    this.#turn = state.budget.turn
    const call = { tool: exec.name, arguments: exec.arguments }
    return decide(
      { call, analysis: this.analysis!, setting, bySubagent: this.subagent !== undefined },
      state,
      this.settings,
    )
  }

  noteCard(asks: Pick<CardEntry, 'permission' | 'budget'>): void {
    this.ledger.append({ kind: 'card', ...this.#facts(), ...asks })
  }

  allow({ by, rule, grants, counted, escalation }: Allowance, outcome?: string): Outcome {
    const moves = this.analysis?.directory
    const movesTo = moves !== undefined && keepsDirectory(this.ledgers.ctx, this.exec) ? moves : undefined
    this.#record({ verdict: outcome ? 'ask' : 'allow', by, counted, rule, grants, outcome, movesTo })
    return { escalation }
  }

  deny(refused: Refused): Outcome {
    const { by, rule, cause, outcome } = refused
    this.#record({ verdict: outcome ? 'ask' : 'deny', by, counted: false, rule, cause, outcome })
    const denial = denialText(refused, this.settings)
    // Nobody reads a headless run's transcript, and the job would otherwise fail without a word.
    if (this.#setting.channel === 'none' && by !== 'rule' && cause !== 'other') {
      process.stderr.write(`${printable(`${this.exec.name} ${this.#facts().summary}: ${denial}`)}\n`)
    }
    return { denial }
  }

  #record(verdict: Verdict): void {
    const rule = verdict.rule && maskSecrets(verdict.rule)
    this.ledger.append({ kind: 'decision', ...this.#facts(), ...verdict, rule }, this.#turn)
  }

  #facts(): Omit<CardEntry, 'kind' | 'permission' | 'budget'> {
    const { callId, name: tool } = this.exec
    const { sandbox, policy, channel } = this.#setting
    const summary = this.analysis?.summary ?? tool
    return { callId, agent: this.subagent, tool, summary, sandbox, policy, channel, directory: this.#directory }
  }

  #startingDirectory(): Mode['directory'] {
    const move = this.ledger.grants.shells[shellKey({ tool: this.exec.name, agent: this.subagent })]
    // A `cd` to a folder that isn't there failed, and left the shell where it was.
    if (move) return move.to === null || existsSync(move.to) ? move.to : move.from
    const directory = workingDirectoryOf(this.ledgers.ctx, this.agent.session)
    return directory === workspaceOf(this.ledger.root.session) ? undefined : directory
  }
}
