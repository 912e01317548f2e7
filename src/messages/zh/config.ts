import type { en } from '../en/config.ts'

/** By the YAML parser's error code, since its own messages are English. */
const YAML_ERRORS: Record<string, string> = {
  BAD_ALIAS: '以 * 开头的值要加引号',
  BAD_INDENT: '缩进不对，或前面有括号没有闭合',
  DUPLICATE_KEY: '同一个键写了两次',
  MISSING_CHAR: '缺少引号、括号、冒号或短横线',
  MULTIPLE_DOCS: '文件里只能有一个文档，请删去 ---',
  TAB_AS_INDENT: '缩进要用空格，不能用制表符',
}

export const zh: typeof en = {
  invalid: (file, problems) => `${file ?? '配置有误'}：${problems.join('；')}`,
  atLine: (line, problem) => (line ? `第 ${line} 行：${problem}` : problem),
  under: (key, problem) => (key ? `${key}：${problem}` : problem),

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
}
