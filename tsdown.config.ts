import { defineConfig } from 'tsdown'

// The grammar's package builds a native addon when installed, so only its .wasm is shipped.
const GRAMMAR = 'node_modules/tree-sitter-powershell'

export default defineConfig({
  entry: { index: 'src/index.ts', policy: 'src/policy/explain.ts', cli: 'src/cli.ts' },
  platform: 'node',
  fixedExtension: false,
  dts: { entry: 'src/policy/explain.ts' },
  copy: [
    `${GRAMMAR}/tree-sitter-powershell.wasm`,
    { from: `${GRAMMAR}/LICENSE`, rename: 'tree-sitter-powershell.LICENSE' },
  ],
})
