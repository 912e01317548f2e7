import type { en } from '../en/card.ts'

export const zh: typeof en = {
  permission: {
    header: '权限',
    question: '允许这次调用吗？',
    once: '仅允许一次',
    session: '本会话内允许',
    workspace: '此工作区内允许',
    trust: '信任此仓库的策略',
    deny: '拒绝',
    hints: {
      once: '不记住任何内容。',
      session: '在本会话内记住。',
      workspace: '对这里的所有会话记住。',
      trust: '其允许规则在文件被修改前一直有效。',
      deny: '也可以在下方输入你希望怎么做。',
    },
  },
  budget: {
    header: '预算',
    question: used => `本轮已改动 ${used} 次。允许继续吗？`,
    word: word => `输入 ${word} 即允许本轮余下的改动，输入其他内容则停止。代理会读到你输入的内容。`,
    more: more => `再允许 ${more} 次`,
    rest: '本轮余下全部允许',
    stop: '停止',
    moreHint: '这次调用算作其中第一次。',
    restHint: '在你发下一条消息前不再限制。',
    stopHint: '在你发下一条消息前只能读取。',
    approvalHint: more => `本轮预算已用完；批准后可再改动 ${more} 次。`,
  },
  risks: { work: '可能丢失工作', remote: '涉及远程系统', secrets: '涉及密钥', system: '涉及本机系统' },
  othersWait: count => `另有 ${count} 个调用在等待`,
  expires: seconds => `${seconds} 秒内未回答即视为拒绝`,

  askedBy: name => `子代理 ${name} 请求：`,
  script: lines => `运行一段 ${lines} 行的脚本：`,
  creates: file => `新建 ${file}`,
  replaces: file => `整个覆盖已有文件 ${file}`,
  edits: file => `编辑 ${file}`,
  editsEverywhere: file => `编辑 ${file} 中这段文字出现的每一处`,
  patches: files => `修改 ${files.join('、')}`,
  moreLines: count => `……另有 ${count} 行。`,
  moreCharacters: count => `……另有 ${count} 个字符。`,
  inFolder: folder => `在 ${folder} 中运行。`,
  unknownFolder: '无法得知它在哪个目录中运行。',
  changes: (files, more, unknown) =>
    `将改动 ${files.join('、')}${more > 0 ? ` 及另外 ${more} 个文件` : ''}${unknown ? '，以及无法事先确定的文件' : ''}。`,

  sentence: text => `${text}。`,
  escalation: mode =>
    mode === 'danger-full-access'
      ? '它将在关闭沙箱的情况下运行（danger-full-access）。'
      : `它将在沙箱放宽到 ${mode} 后运行。`,
  justification: text => `代理给出的理由：${text}`,
  why: {
    rule: rule => `命中询问规则 ${rule}。`,
    unclear: rule => `可能命中规则 ${rule}，但无法看懂这次调用，不能确定。`,
    protected: () => '它可能改动 dsh 的配置、会话日志或授权本身。',
    ungated: () => '它会启动另一个代理，而那个代理的调用不经过本插件。',
    default: () => '没有规则或授权覆盖它。',
    escalation: () => '没有授权覆盖这次沙箱提权。',
  },
  suspended: problem => `有一条记录无法读取，之前的授权已暂停：${problem}。`,
  remembers: things => `将记住：${things.join('；')}。`,
  trustRules: rules => `信任 \`.dsh/grants.yml\` 即允许 ${rules.join('、')}。`,
}
