import type { en } from '../en/hazards.ts'

export const zh: typeof en = {
  forcePush: items => `将覆盖 git 远程仓库的历史，他人的提交可能丢失：${items}`,
  leasedPush: items => `将覆盖 git 远程仓库中共享分支的历史：${items}`,
  deleteRef: items => `将删除 git 远程仓库的分支或标签：${items}`,
  data: items => `将删除或覆盖数据库中的数据：${items}`,
  volume: items => `将删除容器或数据卷，以及其中的数据：${items}`,
  delete: items => `将删除云、集群或服务中的内容：${items}`,
  overwrite: items => `将覆盖或停用云、集群或服务中的内容：${items}`,
  apply: items => `将变更线上基础设施，其中的资源可能被替换或删除：${items}`,
  deploy: items => `将执行部署，替换当前的线上版本：${items}`,
  publish: items => `将对外发布，他人获取后便无法撤回：${items}`,
  expose: items => `将把内容公开：${items}`,
  guessed: items => `从命令的用词看，可能永久删除某些内容：${items}`,
  otherMachine: items => `将删除、替换或停止另一台机器或容器中的内容：${items}`,
  reveal: items => `将把密钥输出到对话中，模型提供方会收到它：${items}`,
  replaceSecret: items => `将替换或删除已保存的密钥：${items}`,
  root: items => `将以管理员权限运行，可以更改本机的任何内容：${items}`,
  disk: items => `将抹除磁盘、重新分区或删除磁盘快照：${items}`,
  schedule: items => `将添加、替换或删除日后自动运行的任务：${items}`,
  machine: items => `将更改本机的服务、账户、软件或设置：${items}`,
  download: items => `将直接运行从网络下载、未经查看的代码：${items}`,
}
