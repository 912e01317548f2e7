// Preloaded into dsh. It works round two mistakes in how the 0.2.1 wheel was packed; both occur with no plugin.
const fs = require('node:fs')
const modules = require('node:module')
const { tmpdir } = require('node:os')
const { join } = require('node:path')
const { fileURLToPath } = require('node:url')
const workerThreads = require('node:worker_threads')

const PACKAGES = '/snapshot/node/node_modules/@deepseek-ai'

// The directory picker is packed only below another package. Without it the browser is given no workspaces.
function findDirectoryPicker() {
  const picker = '@deepseek-ai/dsh-host-directory-picker'
  const url = `file://${PACKAGES}/dsh/node_modules/${picker}-browse/node_modules/${picker}/lib/index.js`
  modules.registerHooks({
    resolve(specifier, context, nextResolve) {
      return specifier === picker ? { url, format: 'module', shortCircuit: true } : nextResolve(specifier, context)
    },
  })
}

// Older logs are migrated in a thread, whose script must be a real file and not one inside the executable.
function unpackMigrationThread() {
  const packed = `${PACKAGES}/dsh-session-persistence-jsonl`
  const script = 'lib/worker.cjs'

  function unpack() {
    const copy = fs.mkdtempSync(join(tmpdir(), 'migration-'))
    fs.mkdirSync(join(copy, 'lib'))
    for (const name of ['package.json', script]) fs.writeFileSync(join(copy, name), fs.readFileSync(join(packed, name)))
    return join(copy, script)
  }

  workerThreads.Worker = new Proxy(workerThreads.Worker, {
    construct(Worker, [entry, options]) {
      const path = entry instanceof URL && entry.protocol === 'file:' ? fileURLToPath(entry) : entry
      return new Worker(path === join(packed, script) ? unpack() : entry, options)
    },
  })
  modules.syncBuiltinESMExports()
}

// The programs that dsh starts would load this file too.
delete process.env.NODE_OPTIONS

if (process.execPath.includes('deepseek-harness-sdk-runtime')) {
  findDirectoryPicker()
  unpackMigrationThread()
}
