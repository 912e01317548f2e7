import type { CommandPart } from '../../parts.ts'
import type { Danger } from '../../programs/hazards/hazard.ts'

const DOWNLOADER = String.raw`(curl|wget|irm|iwr|Invoke-(WebRequest|RestMethod)|DownloadString)\b`
/** `curl … | sh`, `/usr/bin/wget … | gunzip | sh` or `(New-Object Net.WebClient).DownloadString(…) | iex`. */
const PIPES_DOWNLOAD = new RegExp(String.raw`(^|[|({]\s?|\)\.|^(sudo|rtk)\s|bin/)${DOWNLOADER}`, 'i')
/** `$(curl …)`, `<(curl …)` or `((New-Object Net.WebClient).DownloadString(…))` as the whole of the code. */
const IS_DOWNLOAD = new RegExp(String.raw`^([$<]?\(+|\x60)\s?(New-Object\s\S+\)\.)?${DOWNLOADER}`, 'i')

/** A shell or an interpreter that takes its code from the network. */
export function downloadRunBy({ invocation, step, hidden }: CommandPart): Danger | undefined {
  const { program, launched, words } = invocation
  if (program.runs !== 'script' && !program.shell) return undefined
  const piped = hidden === '' && PIPES_DOWNLOAD.test(step.pipeline ?? '') ? step.pipeline : undefined
  const given = [hidden, launched[0]?.value, launched.length === 0 ? step.input?.word.value : undefined]
  const source = piped ?? given.find(code => code && IS_DOWNLOAD.test(code))
  if (source === undefined) return undefined
  const url = /https?:\/\/[^\s"')|]+/.exec(source)?.[0]
  return { hazard: 'download', words: [words[0]!.value, source], target: url ?? source }
}
