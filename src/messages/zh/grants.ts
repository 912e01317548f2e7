import type { en } from '../en/grants.ts'

const SCOPES = { session: '会话', workspace: '工作区' }

export const zh: typeof en = {
  description: '查看、添加或撤销授权',
  usage: [
    '/grants：查看预算、生效的规则和全部授权',
    '/grants allow <规则> [--workspace] [--for 30m]：例如 /grants allow bash(npm test *)',
    '/grants deny <规则> [--workspace] [--for 30m]',
    '/grants revoke <id|all>',
    '/grants check <调用>：它会被如何处理，例如 check git push 或 check read .env',
    '/grants log [条数]：最近的决定',
    '/grants suggest：为你反复批准的调用推荐允许规则',
    '/grants trust、/grants untrust：是否让仓库中 .dsh/grants.yml 的允许规则生效',
  ].join('\n'),
  notUnderstood: (input, meant) =>
    `无法识别“/grants ${input}”，未做任何更改${meant ? `；是不是想用 /grants ${meant}？` : '。'}用法：`,
  theDenial: pattern => `（对 ${pattern} 的拒绝）`,
  noRule: '请给出一条规则。未做任何更改。用法：',
  noSuchOption: name => `没有 ${name} 这个选项，未做任何更改。用法：`,
  notADuration: value => `--for 需要 30m、2h、7d 这样的时长，而不是“${value}”。未做任何更改。`,

  status: {
    rejected: '有一份已保存的配置没有生效。',
    failure: '所有调用都会被拒绝。',
    skipped: (rule, why) => `已跳过允许规则 ${rule}：${why}`,
    denial: '拒绝',
    expires: when => `（${when}到期）`,
    profile: name => `profile ${name}`,
    budget: (used, limit) => `预算 ${used}/${limit}`,
    grants: count => (count === 0 ? '没有授权' : `${count} 条授权`),
    config: (askFor, deny, ask, allow) => `askFor: ${askFor} · 规则：拒绝 ${deny} 条，询问 ${ask} 条，允许 ${allow} 条`,
    stopped: '在你发下一条消息前，改动已停止。',
    lifted: '本轮已解除预算限制。',
    extended: limit => `预算已追加：第 ${limit} 次改动时再询问。`,
    fullAccess: '完全访问模式免去了默认的 askFor: mcp。风险、规则和预算仍然有效。',
    unattended: '这里无人可问，需要卡片的调用会被拒绝。',
    countsOnly: '因此预算只计数、不拦截，除非你设置了 hardLimit。',
    damage: (scope, suspended, problem) =>
      `一条无法读取的记录暂停了 ${suspended} 条${SCOPES[scope]}授权，需要的请重新授权（${problem}）。`,
    used: count => `本会话用过 ${count} 次`,
    escalation: mode => `（沙箱 ${mode}）`,
  },

  policy: {
    status: (file, deny, ask, allow) => `${file}：拒绝 ${deny} 条，询问 ${ask} 条，允许 ${allow} 条`,
    notTrusted: '在你读过它并输入 /grants trust 之前，其允许规则不生效。',
    malformed: '仓库的策略文件无法读取，所有改动都会被拒绝。',
    none: root => `${root} 中没有 .dsh/grants.yml。`,
    trusted: (file, rules) => `已信任 ${file} 及其 ${rules} 条允许规则，直到它被修改。`,
    untrusted: file => `${file} 的允许规则不生效，其拒绝和询问规则仍然有效。`,
  },

  remembered: ({ deny, pattern, scope, id }, lasts) =>
    `已在此${SCOPES[scope]}内${deny ? '拒绝' : '允许'} ${pattern}${lasts ? `，为期 ${lasts}` : ''}，授权 id 为 ${id}。`,
  alreadyHeld: ({ deny, pattern, scope, id }) =>
    `授权 ${id} 已在此${SCOPES[scope]}内${deny ? '拒绝' : '允许'} ${pattern}。`,
  noSuchTool: (name, nearest) =>
    `本会话没有名为 ${name} 的工具。${nearest ? `是不是 ${nearest}？` : name.startsWith('mcp__') ? '它的服务器在运行吗？' : `如果指的是命令，请写 bash(${name} *)。`}`,
  denialWins: id => `已记住的拒绝 ${id} 仍然优先。如需取消：/grants revoke ${id}`,
  holdsSecret: '这条规则含有密钥，授权会把它存下来。请用 * 代替密钥，或只允许一次。',
  denyWins: rule => `命中拒绝规则 ${rule} 的调用仍会被拒绝。`,
  askWins: (rule, canLift) =>
    `命中询问规则 ${rule} 的调用仍会询问。${canLift ? `如需免去：/grants allow ${rule}` : ''}`,
  revoked: grants => (grants.length === 0 ? '没有可撤销的授权。' : `已撤销 ${grants.join('、')}。`),
  noSuchGrant: id => `没有 id 或规则为 ${id} 的授权，未撤销任何授权。用 /grants 查看 id。`,
  latest: (shown, all, legend) =>
    all === 0 ? '还没有任何记录。' : `共 ${all} 条记录，最近 ${shown} 条如下（${legend}）：`,

  scopes: SCOPES,

  check: {
    effect: { read: '读取', change: '改动' },
    verdicts: { allow: '允许', ask: '询问', deny: '拒绝' },
    nothing: tool => `请给出 ${tool} 的命令或路径，例如 check "git push"`,
    notJson: tool => `${tool} 的参数必须是 JSON，例如 '{"name": "value"}'`,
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
      error: () => '配置或策略无法读取',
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
