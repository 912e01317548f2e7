import type { en } from '../en/risks.ts'

export const zh: typeof en = {
  list: items => items.join('、'),
  what: {
    changes: (items, count) => `将丢弃 ${count} 个文件中未提交的修改：${items}`,
  },
}
