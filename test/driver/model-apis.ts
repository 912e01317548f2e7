import type { Call } from './calls.ts'

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool'
  content: string
  tool_call_id?: string
}

export interface Tool {
  name: string
  description: string
  parameters: { properties?: Record<string, unknown> }
}

type Answer = string | (Call & { id: string })[]

/** One of the two ways in which dsh talks to a model. */
interface Api {
  read(body: never): { messages: Message[]; tools?: Tool[] }
  stream(answer: Answer): string
}

type Content = string | { type: string; text?: string; tool_use_id?: string; content?: Content }[]

const textOf = (content: Content = ''): string =>
  typeof content === 'string' ? content : content.map(block => block.text ?? '').join('\n')

/** dsh 0.2's. The prompt, notices and tool results can share a message, so each block is made a message. */
export const MESSAGES: Api = {
  read(body: {
    system?: Content
    messages: { role: Message['role']; content: Content }[]
    tools?: (Tool & { input_schema: Tool['parameters'] })[]
  }) {
    const messages = body.messages.flatMap(({ role, content }): Message[] =>
      typeof content === 'string' || role === 'assistant'
        ? [{ role, content: textOf(content) }]
        : content.map(block =>
            block.type === 'tool_result'
              ? { role: 'tool', content: textOf(block.content), tool_call_id: block.tool_use_id }
              : { role, content: textOf([block]) },
          ),
    )
    return {
      messages: [{ role: 'system', content: textOf(body.system) }, ...messages],
      tools: body.tools?.map(({ name, description, input_schema }) => ({
        name,
        description,
        parameters: input_schema,
      })),
    }
  },

  stream(answer) {
    const isText = typeof answer === 'string'
    const blocks = isText
      ? [{ type: 'text', text: answer }]
      : answer.map(({ id, tool, args }) => ({ type: 'tool_use', id, name: tool, input: args }))
    const events = [
      { type: 'message_start', message: { usage: { input_tokens: 1 } } },
      ...blocks.flatMap((block, index) => [
        { type: 'content_block_start', index, content_block: block },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: isText ? 'end_turn' : 'tool_use' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ]
    return events.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  },
}

/** dsh 0.1's. */
export const CHAT_COMPLETIONS: Api = {
  read(body: { messages: Message[]; tools?: { function: Tool }[] }) {
    return { messages: body.messages, tools: body.tools?.map(tool => tool.function) }
  },

  stream(answer) {
    const choice =
      typeof answer === 'string'
        ? { delta: { content: answer }, finish_reason: 'stop' }
        : { delta: { tool_calls: answer.map(toolCall) }, finish_reason: 'tool_calls' }
    const chunk = { choices: [{ index: 0, ...choice }], usage: { prompt_tokens: 1, completion_tokens: 1 } }
    return `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`
  },
}

function toolCall({ id, tool, args }: Call & { id: string }, index: number) {
  return { index, id, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } }
}
