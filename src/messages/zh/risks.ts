import type { en } from '../en/risks.ts'

export const zh: typeof en = {
  list: items => items.join('、'),
  what: {
    changes: (items, count) => `将丢弃 ${count} 个文件中未提交的修改：${items}`,
    untracked: (items, count) => `将销毁 ${count} 个 git 中没有副本的文件：${items}`,
    history: items => `将删除仓库的历史：${items}`,
    branch: items => `将丢弃其他分支都没有的提交，涉及：${items}`,
    commits: (items, count) => `将丢弃 ${count} 个其他分支都没有的提交：${items}`,
    stash: (items, count) => `将丢弃 ${count} 个 stash 中的工作：${items}`,
    reflog: (items, count) => `将遗忘 ${count} 个只存在于 reflog 中的提交：${items}`,
    unresolved: items => `将删除或覆盖运行时才能确定的目标：${items}`,
    unchecked: items => `可能销毁工作，且无法通过 git 确认：${items}`,
    readsSecret: items => `将把凭据文件的内容带入对话：${items}`,
    sendsSecret: items => `将把凭据文件发送到其他机器：${items}`,
    overwritesSecret: items => `将覆盖凭据文件：${items}`,
    stagesSecret: items => `将把凭据文件强制加入 git，之后的推送会将其发出：${items}`,
    searchesSecret: items => `将搜索凭据文件，且无法从结果中隐去其内容：${items}`,
    searchesDenied: items => `将搜索规则不允许读取的文件，且无法从结果中隐去其内容：${items}`,
    deletesOutside: items => `将删除工作区之外的内容：${items}`,
    replacesOutside: items => `将覆盖工作区之外的内容：${items}`,
    movesOutside: items => `将移走工作区之外的内容：${items}`,
    permissions: items => `将更改工作区之外的所有者或权限：${items}`,
    startup: items => `将更改每次登录或打开 shell 时的行为：${items}`,
    hook: items => `将更改 git 会运行的钩子：${items}`,
    systemFile: items => `将更改系统文件或设备：${items}`,
  },
  withheld: files =>
    `[dsh-grant-ledger] 已隐去凭据文件或规则不允许读取的文件中的匹配行：${files}。如确有需要，请按文件名读取，由用户的规则决定。`,
}
