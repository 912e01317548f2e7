import type { en } from '../en/config.ts'

/** By the YAML parser's error code, since its own messages are English. */
const YAML_ERRORS: Record<string, string> = {
  BAD_ALIAS: '以 * 开头的值要加引号',
  BAD_INDENT: '缩进不对，或前面有括号没有闭合',
  BAD_SCALAR_START: "以 @ 等符号开头的值要加引号，如 '@checks'",
  DUPLICATE_KEY: '同一个键写了两次',
  MISSING_CHAR: '缺少引号、括号、冒号或短横线',
  MULTIPLE_DOCS: '文件里只能有一个文档，请删去 ---',
  TAB_AS_INDENT: '缩进要用空格，不能用制表符',
}

export const zh: typeof en = {
  invalid: '配置有误',
  all: problems => problems.join('；'),
  atLine: (line, problem) => (line ? `第 ${line} 行：${problem}` : problem),
  under: (place, problem) => (place ? `${place}：${problem}` : problem),

  expected: (what, got) => `应为${what}，${got === undefined ? '但没有填写' : `实际是 ${got}`}`,
  oneOf: values => ` ${values.join('、')} 之一`,
  count: least => `不小于 ${least} 的整数`,
  seconds: most => `大于 0 且不超过 ${most} 的秒数`,
  text: '一段文字',
  flag: '布尔值（true 或 false）',
  keys: '由配置项组成的映射',
  risks: '形如 { work: ask } 的映射',
  misspeltKey: (key, guess) => `没有“${key}”这个键，是不是想写“${guess}”？`,
  unknownKey: (key, known) => `没有“${key}”这个键，可用的键有 ${known.join('、')}`,
  ruleAsMapping: key => `YAML 把规则“${key}: …”读成了映射，请给这条规则加上引号`,
  limits: (hard, free) => `hardLimit（${hard}）必须大于 freeLimit（${free}），请调高前者或调低后者`,

  notUtf8: '文件不是 UTF-8 编码，请另存为 UTF-8',
  notYaml: code => `YAML 格式有误：${YAML_ERRORS[code] ?? '请检查此处的缩进、括号和引号'}`,
  unreadable: code => `无法读取文件（${code}）`,
  gone: '文件不见了；如果不想要其中的配置，请保存一个只写 [] 的文件',
  empty: '文件是空的；如果不需要配置，请写上 []',
  notRows: '应为由条目组成的列表，如 - id: grant-ledger，设置写在它的 config: 之下',
  wrongId: id => `条目的 id 必须是 grant-ledger${id === undefined ? '' : `，不能是 ${id}`}`,
  wrongName: name => `条目的 name 必须是 dsh-grant-ledger，不能是 ${name}；也可以不写 name`,
  stray: key => `“${key}”与 grant-ledger 条目的 config: 同级，请把它缩进到 config: 之下`,
  secondRow: rule => `第二个条目会整个替换第一个，${rule} 将因此失效；请把两个条目合并`,
  outranked: (rule, file) => `${rule} 没有生效，因为 ${file} 中的配置会整个替换这一份；请把规则移到那里`,
  noProfile: (dshHome, profile) => `${dshHome} 中没有名为“${profile}”的 profile`,
  noRowIn: file => `默认值，因为 ${file} 没有为 grant-ledger 条目提供配置`,
  noneInProfile: profile => `默认值，因为 profile ${profile} 没有配置`,
  expression: '配置里有 !!js 表达式，只有 dsh 能求值；请直接写出它的值',
  failedExpression: detail => `!!js 表达式出错：${detail}`,
  inNoFile: 'dsh 启动时所用的配置不在任何文件里，且优先于所有文件',
  unreadableLine: line => `这一行的花括号或引号有误：${line}`,
  changedMeanwhile: key => `文件中的 ${key} 已被改动；请放弃修改，查看最新内容`,

  rejected: problem => `dsh-grant-ledger：已保存的配置没有生效。${problem}`,
  noValidConfig: problem => `配置改好之前，dsh-grant-ledger 会拒绝所有调用；改好后无需重启。${problem}`,

  unsupportedHost: (version, problem) =>
    `dsh-grant-ledger 无法在${version ? ` dsh ${version} ` : '这个 dsh '}上工作，因此拒绝所有调用：${problem}。` +
    '请升级插件，或换回原来的 dsh。',
  removal: profile => `如需不设防地运行：dsh plugin --profile ${profile} remove dsh-grant-ledger`,
  starting: 'dsh-grant-ledger 还在启动，因此拒绝了这次调用。请重试。',
  missingServices: names => `dsh 缺少服务 ${names.join('、')}`,
  failedProbe: {
    denial: '被拒绝的调用没有被拦下',
    guard: '工具守卫的拒绝不起作用',
    log: '会话日志无法保存它的记录',
    notice: '会话不接受它的提醒',
    projection: '无法从会话日志读出它的状态',
  },
  because: (problem, detail) => `${problem}（${detail}）`,
  whyDenied: '为什么所有工具调用都被拒绝',
}
