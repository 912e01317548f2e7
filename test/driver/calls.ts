/** A tool call for the scripted model to make. */
export interface Call {
  tool: string
  args: object
}

export const call = (tool: string, args: object = {}): Call => ({ tool, args })

export const bash = (command: string, more: object = {}) =>
  call('bash', { command, description: 'Run a command', ...more })

export const read = (path: string) => call('read', { file_path: path })

export const write = (path: string, content = 'text\n') => call('write', { file_path: path, content })

/** The child follows the script that `model.on(prompt, …)` gave it. */
export const subagent = (prompt: string, { background = false } = {}) =>
  call('subagent', { description: prompt, prompt, run_in_background: background })
