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

/** The child follows the script that `model.on(prompt, …)` gave it. On dsh 0.2 it always runs in the background. */
export const subagent = (prompt: string, { background = false } = {}) =>
  call('subagent', { description: prompt, prompt, run_in_background: background })

export const runCode = (code: string, more: object = {}) =>
  call('run_code', { code, description: 'Run a program', ...more })

/** The line of a `run_code` program that makes a call. */
export const subCall = ({ tool, args }: Call) => `await tools.${tool}(${JSON.stringify(args)})\n`
