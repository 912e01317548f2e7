import type { Step } from './steps.ts'

export class PowerShellNotLoaded extends Error {}

export async function loadPowerShell(): Promise<void> {}

export function parsePowerShell(text: string): Step[] {
  return [{ type: 'unknown', text }]
}
