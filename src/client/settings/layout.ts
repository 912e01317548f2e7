import type { FieldSpec, Value } from './field.tsx'

const STANCES: Value[] = ['ask', 'deny', 'allow']
const FLAG: Value[] = ['true', 'false']

export const GROUPS: { title: 'rules' | 'risks' | 'budget'; fields: FieldSpec[] }[] = [
  {
    title: 'rules',
    fields: [
      { name: 'deny', takes: 'rules' },
      { name: 'ask', takes: 'rules' },
      { name: 'allow', takes: 'rules' },
      { name: 'askFor', takes: ['nothing', 'mcp', 'changes'] },
    ],
  },
  {
    title: 'risks',
    fields: [
      { name: 'risks.work', takes: STANCES },
      { name: 'risks.remote', takes: STANCES },
      { name: 'risks.secrets', takes: STANCES },
      { name: 'risks.system', takes: STANCES },
    ],
  },
  {
    title: 'budget',
    fields: [
      { name: 'freeLimit' },
      { name: 'hardLimit' },
      { name: 'count', takes: ['distinct', 'calls'] },
      { name: 'confirmWord' },
    ],
  },
]

/** Folded away at first. */
export const RARE: FieldSpec[] = [
  { name: 'locale', takes: ['en', 'zh'] },
  { name: 'askTimeout' },
  { name: 'escalations', takes: ['remember', 'host'] },
  { name: 'resetOnUserMessage', takes: FLAG },
  { name: 'resetOnConfirm', takes: FLAG },
  { name: 'include', takes: 'rules' },
  { name: 'exclude', takes: 'rules' },
  { name: 'reminderText', takes: 'prose' },
  { name: 'warningText', takes: 'prose' },
  { name: 'askReason', takes: 'prose' },
]
