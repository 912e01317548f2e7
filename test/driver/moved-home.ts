import { hash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { constants, zstdCompressSync, zstdDecompressSync, type Zlib } from 'node:zlib'

/** How dsh names a workspace's folder of sessions, and how 0.1.0 names its journal. */
const namesOf = (workspace: string) => [`-${workspace.replaceAll('/', '-')}--`, hash('sha256', workspace).slice(0, 32)]

/** Copies a dsh home as it would be had its workspace been elsewhere. Nothing else in it changes. */
export function copyMovedHome(
  from: { home: string; workspace: string },
  to: { home: string; workspace: string },
): void {
  const move = (content: Buffer) => content.toString().replaceAll(from.workspace, to.workspace)
  const newNames = namesOf(to.workspace)
  for (const found of readdirSync(from.home, { recursive: true, withFileTypes: true })) {
    if (!found.isFile()) continue
    const source = join(found.parentPath, found.name)
    const path = namesOf(from.workspace).reduce(
      (each, name, index) => each.replace(name, newNames[index]!),
      relative(from.home, source),
    )
    const content = readFileSync(source)
    mkdirSync(dirname(join(to.home, path)), { recursive: true })
    writeFileSync(join(to.home, path), path.endsWith('.zstd') ? mapFrames(content, move) : move(content))
  }
}

function mapFrames(log: Buffer, change: (frame: Buffer) => string): Buffer {
  const frames: Buffer[] = []
  for (let offset = 0; offset < log.length;) {
    const { buffer, engine } = zstdDecompressSync(log.subarray(offset), { info: true }) as never as {
      buffer: Buffer
      engine: Zlib
    }
    frames.push(zstdCompressSync(change(buffer), { params: { [constants.ZSTD_c_checksumFlag]: 1 } }))
    offset += engine.bytesWritten
  }
  return Buffer.concat(frames)
}
