// Drives a real dsh with a scripted model and a scripted user:
//
//   const dsh = await Dsh.create({ config: { askFor: 'changes' } })
//   const session = await (await dsh.web()).session()
//   await session.send('Make a file', [bash('touch a'), 'Made it.'])
//   await (await session.card()).answer('Allow once')
//   await session.finished()
//   await dsh.close()
//
// That is dsh 0.2. For both hosts: test.for(HOSTS)('on dsh %s', host => startSession({ host }) …)
// Tests start from `./vitest.ts`, which closes dsh for them.
export * from './calls.ts'
export type { Answer, Card } from './card.ts'
export type { SessionEvent } from './connection.ts'
export { Dsh, type DshOptions, type Row } from './dsh.ts'
export { Editor } from './editor.ts'
export { HOSTS, type Host } from './hosts.ts'
export type { ModelRequest, Script } from './model.ts'
export { output } from './process.ts'
export { Program } from './program.ts'
export type { Session } from './session.ts'
export type { Web } from './web.ts'
