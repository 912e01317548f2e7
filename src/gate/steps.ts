import type { Agent } from '@deepseek-ai/dsh-agent'
import type { UserMessage } from '@deepseek-ai/dsh-session'
import { maskSecrets } from '../analysis/secrets.ts'
import { promptOf } from '../host/events.ts'
import { isSubagent, notice } from '../host/sessions.ts'
import { isChat } from '../host/mode.ts'
import { limitOf, noticeTier } from '../ledger/budget.ts'
import type { Ledger } from '../store/ledger.ts'
import type { Gate } from './admit.ts'
import { MESSAGES } from '../messages/index.ts'

/** Before each model step: applies the step's prompts to the budget, and adds at most one notice. */
export function watchSteps({ ctx, config, ledgerOf, runGrants }: Gate): void {
  // Only keeps a notice from repeating, so a restart may forget it.
  const countSeen = new WeakMap<Agent, number>()

  function budgetNotice(agent: Agent, ledger: Ledger, used: number, isFirstStep: boolean): string[] {
    const { budget } = ledger
    const settings = config.settings()
    const text = MESSAGES[settings.locale].gate
    const before = countSeen.get(agent) ?? 0
    countSeen.set(agent, budget.used)
    const tier = !isFirstStep && used !== before ? noticeTier(budget, before, ledger.mode, settings) : undefined
    if (!tier) return []
    const words =
      tier === 'warning'
        ? (settings.warningText ?? text.warning(settings.confirmWord))
        : (settings.reminderText ?? text.reminder)
    return [text.count(budget.used, limitOf(budget, settings)), words]
  }

  async function takePrompts(agent: Agent, ledger: Ledger, messages: UserMessage[]): Promise<string[]> {
    const prompts = messages.flatMap(message => promptOf(message) ?? [])
    for (const prompt of prompts) ledger.apply({ kind: 'prompt', prompt })

    const text = MESSAGES[config.settings().locale].gate
    const said = prompts.flatMap(prompt => (prompt.from === 'user' ? prompt.text : []))
    const rejected = said.length > 0 && config.rejected()
    const notes = rejected ? [text.configRejected, `${rejected.file}: ${rejected.problem}`, text.tellUser] : []
    // A chat channel hands slash commands over as plain messages.
    const printed = said.length > 0 && isChat(ctx, agent.session) ? await runGrants(agent, said.join('\n')) : []
    notes.push(...printed.flatMap(result => [text.commandResult, result]))
    return notes
  }

  async function notesFor(agent: Agent, messages: UserMessage[], isFirstStep: boolean): Promise<string[]> {
    const ledger = ledgerOf(agent)
    const { used } = ledger.budget
    const notes = isSubagent(agent.session) ? [] : await takePrompts(agent, ledger, messages)
    return [...notes, ...budgetNotice(agent, ledger, used, isFirstStep)]
  }

  ctx.on(
    'agent/pre-step',
    async ({ agent, step }, next) => {
      const decision = await next()
      if (decision.kind !== 'enter') return decision
      // A fault of ours must not end the turn, which dsh would do with no word of whose it was.
      const notes = await notesFor(agent, decision.messages, step === 1).catch(({ message }: Error) => {
        const text = MESSAGES[config.settings().locale].gate
        return [text.stepFailed(maskSecrets(message)), text.tellUser]
      })
      if (notes[0] === undefined) return decision
      return { ...decision, messages: [...decision.messages, notice(agent.session, notes[0], notes.join('\n'))] }
    },
    { prepend: true },
  )
}
