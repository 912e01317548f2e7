import { delimiter, dirname, join } from 'node:path'

export const CHECKOUT = join(import.meta.dirname, '../..')

/** The main host, 0.2.1 from PyPI, and the oldest, 0.1.0-rc.8 from npm. */
export const HOSTS = ['0.2', '0.1'] as const
export type Host = (typeof HOSTS)[number]

/** A host's `dsh` command. The npm scripts install the main one and name it in TEST_DSH, unless that is set. */
export function dshOf(host: Host): string {
  if (host === '0.1') return process.env.TEST_OLD_DSH ?? join(CHECKOUT, 'test/host/node_modules/.bin/dsh')
  if (!process.env.TEST_DSH) throw new Error('Run this through an npm script, or set TEST_DSH to the path of a dsh 0.2')
  return process.env.TEST_DSH
}

/** The environment of a dsh that lives in `home`, with none of the caller's own dsh settings or keys. */
export function environment(host: Host, home: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DSH_|DEEPSEEK_|NODE_ENV$)/.test(name))
  // A user has `dsh` on the PATH, and `dsh plugin` looks for pnpm there.
  const programs = [dirname(dshOf(host)), dirname(process.execPath), join(CHECKOUT, 'node_modules/.bin')]
  return {
    ...Object.fromEntries(inherited),
    PATH: [...programs, process.env.PATH].join(delimiter),
    NODE_OPTIONS: `--require=${JSON.stringify(join(CHECKOUT, 'test/host/mend-wheel.cjs'))}`,
    DSH_HOME: home,
    DSH_TELEMETRY_MODE: 'DISABLED',
  }
}
