import { posix } from 'node:path'
import type { CommandPart, Part } from '../../parts.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'
import { joinWords } from '../../shell/steps.ts'

const MAX_PARTS = 200
const DOWNLOADER = String.raw`(curl|wget|irm|iwr|Invoke-(WebRequest|RestMethod)|DownloadString)\b`
const IS_DOWNLOADER = new RegExp(`^${DOWNLOADER}`, 'i')
/** `curl … | sh`, `/usr/bin/wget … | gunzip | sh` or `(New-Object Net.WebClient).DownloadString(…) | iex`. */
const PIPES_DOWNLOAD = new RegExp(String.raw`(^|[|({]\s?|\)\.|^(sudo|rtk)\s|bin/)${DOWNLOADER}`, 'i')
/** `$(curl …)`, `<(curl …)` or `((New-Object Net.WebClient).DownloadString(…))` as the whole of the code. */
const IS_DOWNLOAD = new RegExp(String.raw`^([$<]?\(+|\x60)\s?(New-Object\s\S+\)\.)?${DOWNLOADER}`, 'i')
/** `[scriptblock]::Create((irm …))` */
const COMPILES_DOWNLOAD = new RegExp(
  String.raw`^\[[\w.]*scriptblock\]::Create\([\s$(]*(New-Object\s\S+\)\.)?${DOWNLOADER}`,
  'i',
)

/** A PowerShell expression that makes code of a download. */
export const downloadCompiledBy = (text: string): Danger | undefined =>
  COMPILES_DOWNLOAD.test(text) ? download(text, [text]) : undefined

/** A shell or an interpreter that takes its code from the network. */
export function downloadRunBy(part: CommandPart, parts: Part[]): Danger | undefined {
  const { invocation, step, hidden } = part
  const { program, identity, launched, words } = invocation
  if (program.runs !== 'script' && !program.shell && identity.origin !== 'local') return undefined
  const piped = hidden === '' && PIPES_DOWNLOAD.test(step.pipeline ?? '') ? step.pipeline : undefined
  const given = [hidden, launched[0]?.value, launched.length === 0 ? step.input?.word.value : undefined]
  const source = piped ?? given.find(code => code && IS_DOWNLOAD.test(code)) ?? downloadOf(part, parts)
  return source === undefined ? undefined : download(source, [words[0]!.value, source])
}

function download(source: string, words: string[]): Danger {
  return { hazard: 'download', words, target: /https?:\/\/[^\s"')|]+/.exec(source)?.[0] ?? source }
}

/** The command that has just saved a script, as in `curl -o i.sh … && sh i.sh`, which nobody reads in between. */
function downloadOf(runner: CommandPart, parts: Part[]): string | undefined {
  const { launched, words } = runner.invocation
  const script = launched[0] ?? words[0]!
  if (!runner.changes || parts.length > MAX_PARTS) return undefined
  const name = posix.basename(script.value)
  return parts
    .slice(0, parts.indexOf(runner))
    .flatMap(part =>
      part.kind === 'command' && part.changes && IS_DOWNLOADER.test(part.invocation.identity.family) ? part : [],
    )
    .filter(({ files, invocation: { operands } }) =>
      [...files.map(file => file.word), ...operands].some(word => posix.basename(word.value) === name),
    )
    .map(({ invocation }) => joinWords(invocation.words).value)[0]
}
