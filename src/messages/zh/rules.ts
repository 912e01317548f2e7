import type { en } from '../en/rules.ts'

export const zh: typeof en = {
  expected: {
    list: '规则列表，例如 [bash(git push *)]',
    rule: '一条规则，例如 bash(git push *)',
    args: '每个参数对应一个通配模式，例如 { name: blocked }',
    glob: '通配模式',
    settings: '形如 { "permissions": { "deny": [] } } 的设置',
  },

  invalid: (rule, problem) => `规则 ${rule} 无效：${problem}`,
  empty: '规则为空；请写工具名或 工具(模式)，例如 bash(git push *)',
  severalLines: '规则有多行；请为每条命令各写一条规则',
  wideBrackets: '括号是全角的；请改用 ( 和 )',
  isPath: path => `这是一个路径；请写 read(${path}) 或 write(${path})`,
  isCommand: text => `“${text}”不是工具名；如果是命令，请写 bash(${text})`,
  notATool: name => `“${name}”不是工具名；请写 工具(模式)，括号前不要有空格`,
  noSuchGroup: '唯一的规则组是 @checks',
  noSuchTool: name => `dsh 没有与 Claude Code 的 ${name} 对应的工具；请删去这条规则`,
  noSuchAgent: name =>
    `dsh 没有名为 ${name} 的代理；要匹配所有子代理请写 Agent，要匹配某个预设请写 { match: subagent, args: { agent_preset: ${name} } }`,
  unclosedBracket: name => `规则必须以右括号结尾，例如 ${name}(模式)`,
  unclosedQuote: quote => `其中的 ${quote} 没有闭合；请补全或删去`,
  emptyPattern: name => `模式为空；要匹配该工具的所有调用，请写 ${name}`,
  misspeltTool: (name, meant) => `${name} 不接受模式；是否想写 ${meant}？`,
  takesNoPattern: name =>
    `只有 bash、pwsh、read 和 write 接受模式；匹配网址请写 ${name}(domain:<主机>)，匹配参数请写 { match: ${name}, args: { <参数>: <通配模式> } }`,
  runTogether: '两条规则连在了一起；请用半角逗号分开，或每行以 "- " 开头',
  quoted: '模式带有引号；请给整条规则加引号，或去掉引号',
  severalPaths: '列出了多个路径；请为每个路径各写一条规则',
  prefixOfPath: path => `:* 只用于命令；路径请写 ${path}*`,
  negated: path => `路径不能取反；请写 { match: <规则>, except: [read(${path})] }`,
  longPath: '路径太长或花括号太多；请使用通配符',
  variable: '路径中只能使用 $HOME 这一个变量；请写出完整的目录',
  severalCommands: (operator, shell) =>
    `一个模式只匹配一条简单命令，不能包含“${operator}”；请为每条命令各写一条规则，重定向用 write(路径)，完整的一行命令用 ${shell}(=…)`,
  noProgram: shell => `没有写程序名；请补上，例如 ${shell}(CI=1 npm test *)`,
  keyword: word => `“${word}”是 shell 语法而不是程序；请写出其中的命令，例如 bash(rm *)`,
  notAHost: host => `domain: 后面只能写主机名；请写 domain:${host}`,
  partialWorkspace: '“in”必须是工作区的完整路径，例如 ~/work/site',
  onceInAllow: '“once”只用于 ask 规则；请把规则移到 ask，或去掉“once”',

  covers: {
    tool: name => `${name} 的所有调用`,
    server: name => `MCP 服务器 ${name} 的所有工具`,
    domain: (tool, host) => `用 ${tool} 访问 ${host}`,
    checks: '本项目的测试、代码检查、类型检查、格式化和构建',
    command: command => `${command}，可带任何非破坏性参数`,
    anyCommand: command => `${command}，无论带什么参数`,
    exactly: command => `仅限 ${command}`,
    digest: (tool, about) => `与此完全相同的 ${tool} 调用${about ? `（${about}）` : ''}`,
    edit: {
      inWorkspace: '本工作区内的任何编辑',
      anywhere: '任何位置的任何编辑',
      in: folder => `${folder} 内的任何编辑`,
      of: path => `对 ${path} 的任何编辑`,
    },
    read: {
      inWorkspace: '读取本工作区内的任何文件',
      anywhere: '读取任何文件',
      in: folder => `读取 ${folder} 内的任何文件`,
      of: path => `读取 ${path}`,
    },
    from: (phrase, folder) => `${phrase}，在 ${folder} 中运行`,
    withArguments: (phrase, args) =>
      `${phrase}，且 ${args.map(([name, glob]) => `${name} 为“${glob.replaceAll('*', '…')}”`).join('、')}`,
    inWorkspace: (phrase, folder) => `${phrase}，限于 ${folder}`,
    escalated: (phrase, mode) => `${phrase}，并将沙箱放宽到 ${mode}`,
  },
  lacks: {
    words: (rule, words) => `${rule} 不涵盖此调用，因为它没有写明 ${[...new Set(words)].join(' ')}。`,
    folder: rule => `${rule} 不涵盖此调用，因为命令在工作区之外或未知目录中运行。`,
    risk: rule => `${rule} 不涵盖此调用，因为它没有写明有风险的部分。`,
  },

  import: {
    description: '把 Claude Code 设置中的权限规则输出为策略',
    files: '例如 .claude/settings.json 和 .claude/settings.local.json',
    changed: (file, rule, to) => `${file}：已将 ${rule} 改为 ${to}`,
    leftOut: (file, list, why) => `${file}：未导入到 ${list}：${why}`,
    notJson: '不是有效的 JSON；JSON 须为 UTF-8，且不能有注释或多余的逗号',
    unknownList: (file, key) => `${file}：已略去列表“${key}”，它不是 deny、ask 或 allow`,
    noRules: file => `${file}：其中没有权限规则`,
  },
}
