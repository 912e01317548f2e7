import type { CliText } from '../en/cli.ts'

const TITLES: Record<string, string> = {
  'Usage:': '用法：',
  'Arguments:': '参数：',
  'Options:': '选项：',
  'Commands:': '命令：',
}

/** By the parser's code. Each is given the words that the English has in quotes. */
const MISUSES: Record<string, (...quoted: string[]) => string> = {
  'commander.unknownCommand': name => `没有 ${name} 这个命令`,
  'commander.unknownOption': name => `没有 ${name} 这个选项`,
  'commander.missingArgument': name => `缺少参数 ${name}`,
  'commander.optionMissingArgument': name => `选项 ${name} 缺少取值`,
  'commander.conflictingOption': (one, other) => `选项 ${one} 不能与 ${other} 同时使用`,
  'commander.excessArguments': () => '参数过多',
}

function misuse(code: string, message: string): string {
  const quoted = Array.from(message.matchAll(/'(.*?)'/g), ([, word]) => word!)
  // As in "(Did you mean one of dump, import?)".
  const guess = /Did you mean (?:one of )?(.*)\?/.exec(message)?.[1]
  return (MISUSES[code]?.(...quoted) ?? message) + (guess ? `，是想写 ${guess} 吗？` : '')
}

const help: CliText['help'] = {
  title: heading => TITLES[heading] ?? heading,
  about: '审计 DeepSeek Harness 的代理做过什么，并试验规则',
  help: '显示帮助',
  version: '显示版本',
  json: '输出 JSON',
  jsonLines: '每行输出一个 JSON 对象',
  since: '只看此后发生的：7d、12h、30m 或 2026-10-01',
  workspace: '只看此目录、其子目录及同一仓库的其他目录',
  config: '插件的配置，或完整的 cordis.patch.yml（默认：profile 的配置）',
  profile: '使用哪个 profile 的配置（默认：web）',
  sessions: {
    about: '列出会话及其调用、卡片和拒绝的次数',
    since: '只看此后有活动的会话：7d、12h、30m 或 2026-10-01',
  },
  dump: {
    about: '按日志顺序输出会话的决定、授权和预算',
    session: '会话 id 或其开头、日志文件，或导出的 ZIP（默认：最新的会话）',
    all: '所有会话',
    turn: '只看这一轮',
    verdict: '只看已执行、未执行或询问过用户的调用',
    tool: '只看此工具的调用；* 匹配任意内容，如 "mcp__*"',
    risk: '只看有风险的调用，可指定种类',
    failOn: '有调用未经本插件把关，或以此结束时，退出码为 1',
  },
  grants: {
    about: '列出各工作区的授权，以及它们在所有会话中的使用次数',
    revoke: '撤销工作区授权，无论 dsh 是否在运行',
    ids: '授权的 id，见 grants 命令的输出',
  },
  suggest: {
    about: '为你反复批准的调用建议允许规则，并列出闲置的授权',
    since: '回看多久：7d、12h 或 2026-10-01（默认：30d）',
  },
  check: {
    about: '说明一条命令，或过去某个会话的全部调用，会被如何处理',
    command: '加引号的命令；其他工具则给出路径或 JSON 参数',
    session: '重放此会话（id、id 的开头或文件），列出结果不同的调用',
    tool: shell => `被调用的工具（默认：${shell}）`,
    examples: '示例：',
  },
}

const log: CliText['log'] = {
  torn: '日志末尾有一次未写完的写入，已跳过',
  damagedBlock: '有一个压缩块已损坏，已跳过',
  damagedLine: line => `日志第 ${line} 行已损坏，已跳过`,
  longLine: megabytes => `日志中有一行超过 ${megabytes} MB，已跳过`,
  givenUp: line => `前 ${line} 行大多不是事件，日志的其余部分已跳过`,
  unreadableFile: (file, why) => `无法读取 ${file}：${why}`,
  noHeader: file => `${file} 既不是 dsh 会话日志，也不是它的导出文件：缺少会话头`,
  database: file => `dsh 把会话存在 SQLite 中（${file}），那里的日志文件已过时；请用 /export 导出会话，再指定该 ZIP`,
}

export const cli: CliText = {
  help,
  log,
  error: message => `错误：${message}`,
  warning: message => `警告：${message}`,
  misuse,
  badValue: (option, value, expected) => `${option} 的取值应为${expected}，而不是“${value}”`,
  oneOf: choices => ` ${choices.join('、')}${choices.length > 1 ? ' 之一' : ''}`,
  aTime: '时间，如 7d、12h、30m 或 2026-10-01',
  aTurn: '轮次的编号',
  progress: (done, total) => `正在读取会话：${done}/${total}`,

  noSessions: folder => `${folder} 中没有会话；请设置 DSH_HOME，或指定日志文件`,
  noWorkspace: folder => `文件夹 ${folder} 不存在，因此只有它存在时的会话才可能匹配`,
  noSuchSession: (wanted, folder) => `“${wanted}”既不是文件，也不是 ${folder} 中的会话`,
  ambiguous: (count, start) => `有 ${count} 个会话以“${start}”开头；请给出更长的 id`,
  recentSessions: '最近的会话：',
  sessionOrAll: '指定会话时不能再用 --all 或 --workspace',
  isSubagent: parent => `这是子代理，它的决定记在父会话 ${parent} 的日志中`,
  unseen: calls => `有 ${calls} 次调用未经把关：当时插件未安装或未运行`,
  nothingToAudit: '没有匹配的会话，--fail-on 无从审计',
  failed: (denied, unseen) => `审计未通过：${denied} 次调用被拒绝${unseen > 0 ? `，${unseen} 次未经把关` : ''}。`,
  totals: ({ calls, ran, denied, asked, counted, grant, revoke, approval }) => [
    `共 ${calls} 次调用：允许 ${ran} 次，拒绝 ${denied} 次；其中 ${asked} 次询问过用户`,
    `计入预算 ${counted} 次，授权 ${grant} 条，撤销 ${revoke} 条，dsh 审批 ${approval} 次`,
  ],

  sessions: {
    columns: ['会话', '最近活动', '调用', '卡片', '拒绝', '把关', '工作区'],
    gated: '是',
    ungated: '未把关',
    missed: calls => `漏掉 ${calls} 次`,
    none: '没有匹配的会话。',
  },

  grants: {
    columns: ['ID', '授权时间', '使用次数', '最近使用', '规则'],
    never: '从未',
    unknownWorkspace: file => `没有会话提到的工作区（${file}）`,
    none: '没有工作区授权。',
    revoked: (id, rule) => `已撤销 ${id} ${rule}`,
    from: folder => `自 ${folder}/ 起 `,
    noSuchGrant: id => `没有 id 为 ${id} 的工作区授权，未撤销任何授权；会话授权请在该会话中用 /grants 撤销`,
    damage: (problem, suspended) => `一条无法读取的记录暂停了 ${suspended} 条授权（${problem}）`,
  },

  suggest: {
    heading: workspace => `适用于 ${workspace}，写入它的 .dsh/grants.yml`,
    saves: (cards, sessions) => `在 ${sessions} 个会话中省去 ${cards} 张卡片`,
    none: day => `自 ${day} 以来，没有哪条规则能安全地省去两张卡片。`,
    unused: day => `自 ${day} 以来未使用的授权：`,
    revoke: command => `如需撤销：${command}`,
  },

  check: {
    config: source => `配置：${source}`,
    notInstalled: profile =>
      `profile ${profile} 未安装 dsh-grant-ledger，那里的调用不受把关；请用“dsh plugin --profile ${profile} add <压缩包或 git 地址>”安装`,
    commandOrSession: '命令和 --session 只能给出一个',
    quote: '如果这个选项属于要检查的命令，请给命令加上引号：check "git reset --hard"',
    noCommand: '请给出要检查的命令，如 check "git push"，或用 --session 指定要重放的会话',
    isSubagent: (id, parent) => `${id} 是子代理；请重放它的父会话 ${parent}`,
    columns: ['时间', '轮次', '原为', '将为', '调用', '原因'],
    notReplayed: problem => `未重放：${problem}`,
    differ: (different, calls, skipped) =>
      `${calls} 次调用中有 ${different} 次的结果会不同${skipped > 0 ? `，另有 ${skipped} 次无法重放` : ''}。`,
    cards: (would, was) => `将会有 ${would} 张卡片；原会话有 ${was} 张。`,
  },
}
