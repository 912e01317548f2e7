import { defineConfig, type UserConfig } from 'tsdown'

// The grammar's package builds a native addon when installed, so only its .wasm is shipped.
const GRAMMAR = 'node_modules/tree-sitter-powershell'
const BUNDLED = ['unbash', 'yaml', 'zod']

const plugin: UserConfig = {
  entry: { index: 'src/index.ts', policy: 'src/explain.ts', cli: 'src/cli.ts', dump: 'src/dump.ts' },
  platform: 'node',
  fixedExtension: false,
  dts: { entry: 'src/explain.ts' },
  // These come as hundreds of modules, which would add 8% to dsh's start-up, so the parts that we use are bundled.
  deps: { onlyBundle: BUNDLED },
  copy: [
    ...BUNDLED.map(name => ({ from: `node_modules/${name}/LICENSE`, rename: `${name}.LICENSE` })),
    `${GRAMMAR}/tree-sitter-powershell.wasm`,
    { from: `${GRAMMAR}/LICENSE`, rename: 'tree-sitter-powershell.LICENSE' },
  ],
}

// dsh loads a client as a CommonJS factory, and shows no page if one throws. So where ours can't load, it does nothing.
const client: UserConfig = {
  entry: { client: 'src/client/index.tsx' },
  format: 'cjs',
  checks: { legacyCjs: false },
  dts: false,
  deps: { neverBundle: ['react', 'react/jsx-runtime'] },
  outputOptions: {
    entryFileNames: '[name].js',
    banner: `window.__ModuleLoader__.load({ id: 'dsh-grant-ledger', factory(require) { const exports = {}; try {`,
    footer: `return exports } catch (error) { console.warn('dsh-grant-ledger:', error); return { apply() {} } } } })`,
  },
}

export default defineConfig([plugin, client])
