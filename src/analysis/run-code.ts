/** One of these names, unless it is a property or a key. */
const NODE_ACCESS =
  /(?<![\w$]|[\w)\]?]\.)(import|require|eval|Function|fetch|process|global(This)?)(?![\w$]|:)|\.constructor\b/
const TOKEN = /\\[^]|\$\{|\/\/|\/\*|\*\/|[{}"'`\n]/g
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '`': '`', '//': '\n', '/*': '*/' }

/** Whether a program names Node's own powers, and so can act without a tool call that would be gated. */
export const reachesNode = (program: string): boolean =>
  /\[["'`]constructor/.test(program) || (NODE_ACCESS.test(program) && NODE_ACCESS.test(withoutText(program)))

/** Drops comments and the text of strings, since a program often writes or searches for code. */
function withoutText(program: string): string {
  const open: string[] = []
  let code = ''
  let from = 0
  for (const { 0: token, index } of program.matchAll(TOKEN)) {
    const within = open.at(-1) ?? '{'
    if (within === '{') {
      code += `${program.slice(from, index)} `
      if (token === '}') open.pop()
      else if (token === '{' || token in CLOSERS) open.push(token)
    } else if (token === CLOSERS[within]) open.pop()
    else if (token === '${' && within === '`') open.push('{')
    // A quote that its line never closes was in a regular expression, so all of the program may be code.
    else if (token === '\n' && (within === '"' || within === "'")) return program
    from = index + token.length
  }
  return open.length === 0 ? code + program.slice(from) : open.at(-1) === '//' ? code : program
}
