/** One of these names, unless it is a property or a key: `require(…)`, but not `a.require` or `{ require: 1 }`. */
const NODE_ACCESS =
  /(?<![\w$]|[\w)\]?]\.)(import|require|eval|Function|fetch|process|global(?:This)?)(?![\w$]|:)|\.constructor\b/g
/** Node's modules that only compute, as in `import('node:path')` or `import { join } from 'path'`. */
const PURE_IMPORT =
  /\b(?:(?:import|require)\s*\(\s*|import\s[\w\s{},*]{1,200}\sfrom\s*)["'`](?:node:)?(?:path(?:\/\w+)?|url|util|crypto|buffer|assert(?:\/strict)?|querystring|events|zlib|timers\/promises)["'`](?=\s*(?:[);\n]|$))/g
const NODE_PROCESS = /\bprocess\s*(\??\.\s*(env|binding|getBuiltinModule|mainModule|dlopen|kill|exit|chdir)\b|\[)/
const TOKEN = /\\[^]|\$\{|\/\/|\/\*|\*\/|[{}"'`\n]/g
const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '`': '`', '//': '\n', '/*': '*/' }

/** Whether a program names Node's own powers, and so can act without a tool call that would be gated. */
export function reachesNode(program: string): boolean {
  if (/\[["'`]constructor/.test(program)) return true
  const code = withoutText(program.replace(PURE_IMPORT, '('))
  const names = new Set(code.match(NODE_ACCESS))
  return (
    NODE_PROCESS.test(code) || [...names].some(name => !/^(process|fetch|global)$/.test(name) || !declares(code, name))
  )
}

/** As a variable, a function or a parameter: `const process` or `(process, index) =>`. */
function declares(code: string, name: string): boolean {
  const declared = String.raw`\b(const|let|var|function)\s+([\w\s,]{0,80},\s*)?${name}\b`
  return (
    new RegExp(String.raw`${declared}|[(,\s]${name}\s*=>|[(,]\s*${name}\s*(,[\w\s,]{0,80})?\)\s*=>`).test(code) ||
    new RegExp(String.raw`\bfunction\s*\w*\([\w\s,]{0,80}\b${name}\b`).test(code)
  )
}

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
