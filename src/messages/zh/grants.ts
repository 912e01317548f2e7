import type { en } from '../en/grants.ts'

const SCOPES = { session: '会话', workspace: '工作区' }

export const zh: typeof en = {
  description: '查看、添加或撤销授权',
  usage: [
    '/grants：查看预算和全部授权',
    '/grants allow <规则> [--workspace]：例如 /grants allow bash(npm test *)',
    '/grants revoke <id|all>',
    '/grants log [条数]：最近的决定',
    '/grants check <命令>：这条命令会被如何处理',
  ].join('\n'),
  notUnderstood: input => `无法识别“/grants ${input}”，未做任何更改。用法：`,

  status: {
    rejected: '修改后的配置未被接受，没有生效。',
    profile: name => `profile ${name}`,
    budget: (used, limit) => `预算 ${used}/${limit}`,
    grants: count => (count === 0 ? '没有授权' : `${count} 条授权`),
    config: (askFor, deny, ask, allow) => `askFor: ${askFor} · 规则：拒绝 ${deny} 条，询问 ${ask} 条，允许 ${allow} 条`,
    stopped: '在你发下一条消息前，改动已停止。',
    lifted: '本轮已解除预算限制。',
    extended: limit => `预算已追加：第 ${limit} 次改动时再询问。`,
    fullAccess: '完全访问模式免去了默认的 askFor: mcp。规则和预算仍然有效。',
    unattended: '这里无人可问，需要卡片的调用会被拒绝。',
    countsOnly: '因此预算只计数、不拦截，除非你设置了 hardLimit。',
    damage: (scope, suspended, problem) =>
      `一条无法读取的记录暂停了 ${suspended} 条${SCOPES[scope]}授权，需要的请重新授权（${problem}）。`,
    used: count => `本会话用过 ${count} 次`,
    escalation: mode => `（沙箱 ${mode}）`,
  },

  allowed: (rule, scope, id) => `已在此${SCOPES[scope]}内允许 ${rule}，授权 id 为 ${id}。`,
  alreadyAllowed: (rule, scope, id) => `授权 ${id} 已在此${SCOPES[scope]}内允许 ${rule}。`,
  noSuchTool: name => `本会话没有名为 ${name} 的工具。如果指的是命令，请写 bash(${name} *)。`,
  holdsSecret: '这条规则含有密钥，授权会把它存下来。请用 * 代替密钥，或只允许一次。',
  denyWins: rule => `命中拒绝规则 ${rule} 的调用仍会被拒绝。`,
  askWins: rule => `命中询问规则 ${rule} 的调用仍会询问。如需免去：/grants allow ${rule}`,
  revoked: grants => (grants.length === 0 ? '没有可撤销的授权。' : `已撤销 ${grants.join('、')}。`),
  noSuchGrant: id => `没有 id 为 ${id} 的授权，未撤销任何授权。用 /grants 查看 id。`,
  latest: (shown, all, legend) =>
    all === 0 ? '还没有任何记录。' : `共 ${all} 条记录，最近 ${shown} 条如下（${legend}）：`,

  scopes: SCOPES,

  check: {
    effect: { read: '读取', change: '改动' },
    verdicts: { allow: '允许', ask: '询问', deny: '拒绝' },
    atStake: stake => `风险：${stake}`,
    missing: { arguments: 'dsh 的日志里没有它的参数', log: '缺少它的子代理的日志' },
    verdict: (effect, verdict, why) => `${effect}，${verdict}：${why}`,
    why: {
      read: () => '它只读取',
      default: () => '没有命中规则，askFor 也不要求授权',
      allowRule: rule => `命中允许规则 ${rule}`,
      grant: grants => `已有授权 ${grants}`,
      denyRule: rule => `命中拒绝规则 ${rule}`,
      askRule: rule => `命中询问规则 ${rule}`,
      unclear: rule => `无法看懂这次调用，可能命中规则 ${rule}`,
      protected: () => '它会改动 dsh 的配置、会话日志或授权日志',
      denial: grants => `命中已记住的拒绝 ${grants}`,
      risk: () => '它可能造成无法挽回的后果',
      ungated: () => '它会启动一个不经过本插件的代理',
      error: () => '插件目前拒绝一切调用',
      uncovered: () => '没有规则或授权覆盖它',
      budget: () => '本轮预算已用完',
      stopped: () => '在你发下一条消息前，改动已停止',
      refused: () => '这里无法获得批准',
    },
    nobody: '这里无法显示卡片，因此会被拒绝。',
    reason: reason => `原因：${reason}`,
    remember: patterns => `授权将记住：${patterns.join('、')}`,
    onceOnly: '只能允许一次，不会记住任何内容。',
  },
}
