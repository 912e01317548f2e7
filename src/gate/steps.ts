import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-session'
import { promptOf } from '../host/events.ts'
import type { RejectedConfig } from '../host/reload.ts'
import { isSubagent, notice } from '../host/sessions.ts'
import { isChat } from '../host/setting.ts'
import { entriesForPrompt, limitOf, noticeTier } from '../ledger/budget.ts'
import { maskSecrets } from '../rules/index.ts'
import type { Ledger, Ledgers } from '../store/ledger.ts'
import { MESSAGES } from '../messages/index.ts'

export interface StepHooks {
  /** Runs the rest of a `/grants` line, and returns what it prints. */
  runGrants(agent: Agent, input: string): Promise<string>
  rejectedConfig(): RejectedConfig | undefined
}

/** Before each model step: applies the step's prompts to the budget, and adds at most one notice. */
export function watchSteps(ledgers: Ledgers, hooks: StepHooks): void {
  const { ctx, settings } = ledgers
  const text = MESSAGES[settings.locale].gate
  // Only keeps a notice from repeating, so a restart may forget it.
  const countSeen = new WeakMap<Agent, number>()

  function budgetNotice(agent: Agent, ledger: Ledger, before: number, isFirstStep: boolean): string[] {
    const { budget } = ledger
    const changed = !isFirstStep && before !== countSeen.get(agent)
    countSeen.set(agent, budget.used)
    const tier = changed ? noticeTier(budget, ledger.setting(), settings) : undefined
    if (!tier) return []
    const words =
      tier === 'warning'
        ? (settings.warningText ?? text.warning(settings.confirmWord))
        : (settings.reminderText ?? text.reminder)
    return [text.count(budget.used, limitOf(budget, settings)), words]
  }

  async function takePrompts(agent: Agent, ledger: Ledger, messages: UserMessage[]): Promise<string[]> {
    const prompts = messages.flatMap(message => promptOf(message) ?? [])
    for (const prompt of prompts)
      for (const entry of entriesForPrompt(prompt, ledger.budget, settings)) ledger.append(entry)

    const said = prompts.flatMap(prompt => (prompt.from === 'user' ? prompt.text : []))
    const rejected = said.length > 0 && hooks.rejectedConfig()
    const notes = rejected
      ? [text.configRejected, `${rejected.file}: ${maskSecrets(rejected.problem)}`, text.tellUser]
      : []
    // A chat channel hands slash commands over as plain messages.
    const lines =
      said.length > 0 && isChat(ctx, agent.session) ? said.join('\n').matchAll(/^ *\/grants(?!\S)(.*)/gm) : []
    for (const [, input = ''] of lines) notes.push(text.commandResult, await hooks.runGrants(agent, input))
    return notes
  }

  ctx.on(
    'agent/pre-step',
    async ({ agent, step }, next) => {
      const decision = await next()
      if (decision.kind !== 'enter') return decision
      const ledger = ledgers.of(agent)
      const { used } = ledger.budget
      const notes = isSubagent(agent.session) ? [] : await takePrompts(agent, ledger, decision.messages)
      notes.push(...budgetNotice(agent, ledger, used, step === 1))
      if (notes[0] === undefined) return decision
      return { ...decision, messages: [...decision.messages, notice(agent.session, notes[0], notes.join('\n'))] }
    },
    { prepend: true },
  )
}
