import type { Named, Text } from '../en/gate.ts'

function allowIt({ patterns }: Pick<Named, 'patterns'>): string {
  return `如需允许，请在 grant-ledger 配置中${patterns.length > 0 ? `加入 allow: ${JSON.stringify(patterns)}` : '设置 askFor: nothing'}。`
}

export const zh: Text = {
  denied: why => `已被 dsh-grant-ledger 拒绝：${why}`,
  cause: {
    rule: rule => `命中拒绝规则 ${rule}。`,
    remembered: rule => `用户已拒绝 ${rule}。`,
    risk: () => '配置禁止带有此类风险的调用。',
    abandoned: () => '调用获批之前，它所在的 run_code 程序已结束。',
    unseen: () => '这次调用需要批准，而编辑器无法显示子代理的调用。请把它交给根代理。',
    'policy-file': () => '仓库的策略文件无法读取，在用户修好之前不能改动。',
    denied: () => '用户拒绝了这次调用。',
    stop: () => '用户叫停了本轮的改动。不要再改动，请汇报当前进展。',
    stopped: () => '在用户再次发言前不能改动。读取不受影响，请汇报当前进展。',
    timeout: () => '卡片在 askTimeout 内无人回答。',
    cancelled: () => '调用获批之前，本轮已被中止。',
    unloaded: () => '调用获批之前，插件已重新加载。可以重试这次调用。',
    orphan: () => '这个子代理的根会话已关闭或处于空闲，无法询问。',
    chat: () => '这次调用需要用户同意，而当前聊天渠道无法显示卡片。',
    nobody: () => '这次调用需要批准，但现在无人可问。',
    'policy-never': () => '这次调用需要批准，而审批策略是 "never"，因此没有询问任何人。',
    'chat-question': () => '当前聊天渠道无法显示提问卡片。请用纯文本提问，然后结束本轮。',
    'subagent-escalation': () => 'dsh 不允许子代理放宽沙箱。请把这次调用交给根代理。',
    'policy-escalation': () => '审批策略是 "never"，此时 dsh 会拒绝一切沙箱提权。',
    'other-ask': () => '另一个插件要求批准这次调用，而 dsh 无法在此会话中发起审批。',
    other: () => '另一个插件拒绝了这次调用。',
    error: () => '插件自身出错，因此拒绝这次调用。',
  },
  noWorkaround: '不要换别的办法达到同样的结果；如果任务确实需要，请告诉用户。',
  userSaid: text => `用户留言：${text}`,
  spent: limit => `本轮的预算（hardLimit: ${limit}）已用完。`,
  raiseLimit: '如需更多，请在 grant-ledger 配置中调高或删去 hardLimit。',
  askForWord: word => `请汇报当前进展，并请用户回复“${word}”以继续。`,
  askForLines: lines => `请用户把下面的内容作为消息发送，然后重试：\n${lines}`,
  remedy: {
    rule: ({ rule }) => `如需允许，请从 grant-ledger 配置的 ask: 中删去 ${JSON.stringify(rule)}。`,
    unclear: () => '请把命令直接写明，以便检查。',
    protected: () => '任何配置都不能放行：须由用户亲自改动，或在卡片上批准。',
    risk: ({ patterns, kinds }) =>
      patterns.length > 0
        ? allowIt({ patterns })
        : `如需允许此类调用，请在 grant-ledger 配置中设置 risks: { ${kinds.map(kind => `${kind}: allow`).join(', ')} }。`,
    ungated: allowIt,
    default: allowIt,
    escalation: () => '如需允许，请用更宽的权限模式运行 dsh。',
  },

  count: (used, limit) => `本轮改动：${used}/${limit}。`,
  reminder: '请只做用户要求的事。',
  warning: word => `请停止改动。汇报已完成和未完成的工作，并请用户回复“${word}”以继续。`,
  policyShape: '含 deny、ask、allow 的映射',
  policyMisnamed: file => `${file}：请改名为 grants.yml`,
  policyTooLarge: file => `${file}：它必须是不超过 1 MB 的普通文件`,
  configRejected: 'dsh-grant-ledger 有一份已保存的配置没有生效。',
  stepFailed: why => `dsh-grant-ledger 无法更新本轮的预算：${why}。`,
  tellUser: '请把这件事告诉用户。',
  commandResult: '请把 /grants 的结果转告用户：',
}
