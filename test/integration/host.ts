import { cpSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'
import Agents from '@deepseek-ai/dsh-agent'
import AgentLoop from '@deepseek-ai/dsh-agent-loop'
import Commands from '@deepseek-ai/dsh-commands'
import Llm from '@deepseek-ai/dsh-llm'
import { approveEscalation } from '@deepseek-ai/dsh-sandbox'
import SandboxPolicy from '@deepseek-ai/dsh-sandbox-policy'
import Sessions from '@deepseek-ai/dsh-session'
import * as Checkpoints from '@deepseek-ai/dsh-session-checkpoint-policy'
import Persistence from '@deepseek-ai/dsh-session-persistence-jsonl'
import Projections from '@deepseek-ai/dsh-session-projection'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import Tools, { defineTool } from '@deepseek-ai/dsh-tools'
import Approval from '@deepseek-ai/dsh-user-approval'
import Questions from '@deepseek-ai/dsh-user-questions'
import * as GrantLedger from '../../src/index.ts'
import { AGENT_OPTIONS, Conversation } from './conversation.ts'
import { Model, User } from './scripted.ts'

const TOOLS = [
  'bash',
  'pwsh',
  'write',
  'edit',
  'read',
  'greet',
  'todo_write',
  'update_goal',
  'ask_user_question',
  'mcp__docs__search',
  'mcp__docs__publish',
]

/** dsh's real services in this process, around the plugin. The tools' bodies only note that they ran. */
export class Host {
  model = new Model()
  user = new User()
  ran = []
  /** Awaited in each tool's body. */
  onRun

  /** `config: false` leaves the plugin out; `cards`, `approval` and `disk` can each be switched off too. */
  constructor(options = {}) {
    this.options = {
      config: {},
      sandbox: 'workspace-write',
      policy: 'ask',
      cards: true,
      approval: true,
      disk: true,
      ...options,
    }
    this.folder = options.folder ?? realpathSync(mkdtempSync(join(tmpdir(), 'grant-ledger-')))
    this.home = join(this.folder, 'home')
    this.workspace = join(this.folder, 'work')
    for (const path of [this.home, this.workspace]) mkdirSync(path, { recursive: true })
  }

  async start() {
    const { config, sandbox, policy, cards, approval, disk, compression = 'none', plugin = GrantLedger } = this.options
    process.env.DSH_HOME = this.home
    const ctx = (this.ctx = new Context())
    for (const service of [Llm, Sessions, SystemPrompt, Tools, Agents, Projections, Questions, Commands])
      await ctx.plugin(service, {})
    await ctx.plugin(SandboxPolicy, { mode: sandbox })
    if (approval) await ctx.plugin(Approval, { policy })
    if (disk) await ctx.plugin(Persistence, { root: join(this.home, 'sessions'), compression })
    if (disk) await ctx.plugin(Checkpoints)
    await ctx.plugin(AgentLoop, { agents: [] })
    ctx.llm.registerAdapter(['scripted'], this.model)
    if (cards) ctx.userQuestions.registerProvider(this.user)
    for (const name of TOOLS) ctx.tools.register(this.#tool(name, { workdir: { type: 'string' } }))
    if (config !== false) this.plugin = await ctx.plugin(plugin, config)
    return this
  }

  async open({ meta, seed, workspace = this.workspace } = {}) {
    const options = {
      sessionId: crypto.randomUUID(),
      meta: { cwd: workspace, ...meta },
      seed,
      agentOptions: AGENT_OPTIONS,
    }
    return new Conversation(this, await this.ctx.agents.create(options))
  }

  async resume(id) {
    return new Conversation(this, await this.ctx.agents.resume({ resumeSessionId: id, agentOptions: AGENT_OPTIONS }))
  }

  async call({ id = crypto.randomUUID(), name, args }, more = {}) {
    const result = await this.ctx.tools.execute({
      callId: id,
      name,
      arguments: args,
      signal: new AbortController().signal,
      ...more,
    })
    return result.content[0].text
  }

  async reconfigure(config) {
    this.options.config = config
    await this.plugin.update(config)
  }

  /** Restarts from what is on disk now, as after a kill. */
  async crash() {
    const survived = `${this.home}.survived`
    cpSync(this.home, survived, { recursive: true })
    await this.ctx.fiber.dispose()
    rmSync(this.home, { recursive: true })
    renameSync(survived, this.home)
    await this.start()
  }

  async close() {
    await this.ctx?.fiber.dispose()
    rmSync(this.folder, { recursive: true, force: true })
  }

  #tool(name, parameters) {
    return defineTool({
      name,
      description: name,
      parameters,
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async (args, exec) => {
        if (args.sandbox_permissions) await this.#escalate(args, exec)
        await this.onRun?.(exec)
        const { origin, id } = exec.agent?.session.header ?? {}
        this.ran.push({ name, args, callId: exec.callId, agent: origin === 'subagent' ? id : undefined })
        return 'ran'
      },
    })
  }

  #escalate({ sandbox_permissions: requestedMode, justification }, { agent, callId, name: toolName, signal }) {
    const { mode: effectiveMode } = this.ctx.sandboxPolicy.resolve({ session: agent.session })
    return approveEscalation(
      { requestedMode, justification, effectiveMode, subject: 'command' },
      { approver: this.ctx.get('approval'), agent, callId, toolName, signal },
    )
  }
}
