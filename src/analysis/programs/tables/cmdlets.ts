import { hidesArguments, inspectForEach, inspectNewObject, listsItems } from '../inspect/cmdlets.ts'
import { inspectRequest } from '../inspect/http.ts'
import { QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

/** Parameters that mean the same in every cmdlet. An abbreviation stands for the first one that it fits. */
export const CMDLET_PARAMETERS: Program = {
  style: 'cmdlet',
  values: `-Path|-LiteralPath|-FilePath|-PSPath|-LP -Filter -Include -Exclude -Encoding -ErrorAction|-EA -ErrorVariable
    -WarningAction -OutVariable -Value -InputObject -Name -ItemType|-Type -Delimiter -TotalCount -Tail -Width -Depth`,
  explicit: '-Recurse -Force',
}

const WHAT_IF = '-WhatIf'
const SINK: Program = { files: 'sink', switches: '-Append -NoNewline -NoTypeInformation', reads: WHAT_IF }
const DESTRUCTIVE: Program = { exact: true, reads: WHAT_IF }

/** PowerShell's cmdlets, with their aliases. Any other name is looked up among the programs. */
export const CMDLETS: Table = {
  'Get-Content|gc|cat|type Import-Csv|ipcsv Import-Clixml Import-PowerShellDataFile Get-FileHash Format-Hex|fhx': READ,
  'Select-Xml': READ,
  'Select-String|sls': {
    read: true,
    values: '-Pattern -Context',
    patternUnless: '-Pattern',
    inputs: '-Path|-LiteralPath',
  },
  'Get-ChildItem|gci|ls|dir Get-Item|gi': { ...QUERY, inspect: listsItems },
  [`Get-ItemProperty|gp Get-Location|gl|pwd Get-Process|gps|ps Get-Service|gsv
    Get-Command|gcm Get-Member|gm Get-Alias|gal Get-Variable|gv Get-Module|gmo Get-History|h|history Get-Help|help|man
    Get-CimInstance|gcim Get-WmiObject|gwmi Get-Unique|gu Get-Job|gjb Get-PSDrive|gdr
    Get-Clipboard|gcb Get-ItemPropertyValue|gpv Get-TimeZone|gtz Get-Error|gerr
    Set-Location|cd|sl|chdir Push-Location|pushd Pop-Location|popd Resolve-Path|rvpa Convert-Path|cvpa Split-Path
    Join-Path Join-String Where-Object|where|? Select-Object|select Sort-Object|sort Group-Object|group
    Measure-Object|measure Measure-Command Compare-Object|compare|diff Format-Table|ft Format-List|fl Format-Wide|fw
    Format-Custom Out-String Out-Null Out-Host|oh Out-Default Write-Output|echo|write Write-Host Write-Verbose
    Write-Warning Write-Error Write-Debug Write-Information Write-Progress Start-Sleep|sleep Clear-Host|cls|clear
    Set-StrictMode Set-Variable|sv|set New-Variable|nv Add-Member New-TimeSpan New-Guid Resolve-DnsName Wait-Process
    Wait-Job|wjb Receive-Job|rcjb Find-Module Find-Package more`]: QUERY,
  'Test-Path Test-Json Test-Connection Test-NetConnection|tnc Test-ModuleManifest Test-FileCatalog': QUERY,
  'Get-*': QUERY,
  'ConvertTo-*': QUERY,
  'ConvertFrom-*': QUERY,
  'ForEach-Object|foreach|%': {
    ...QUERY,
    values: '-MemberName -Process -Begin -End -Parallel -ThrottleLimit',
    inspect: inspectForEach,
  },
  'New-Object': {
    files: 'none',
    exact: true,
    values: '-TypeName -Property -ArgumentList -ComObject',
    inspect: inspectNewObject,
  },

  'Set-Content Add-Content|ac Out-File Export-Csv|epcsv Export-Clixml': SINK,
  'Tee-Object|tee': { ...SINK, values: '-Variable', reads: '-Variable' },
  'New-Item|ni mkdir|md': { files: 'write', switches: '-Force', values: '-Target', reads: WHAT_IF },
  'Copy-Item|cpi|cp|copy': { files: 'copy', outputs: '-Destination', switches: '-Recurse', reads: WHAT_IF },
  'Move-Item|mi|mv|move': { files: 'move', outputs: '-Destination', reads: WHAT_IF },
  'Rename-Item|rni|ren': { files: 'move', outputs: '-NewName', reads: WHAT_IF },
  'Compress-Archive Expand-Archive': { files: 'last', outputs: '-DestinationPath' },
  'Remove-Item|ri|rm|rmdir|del|erase|rd': { ...DESTRUCTIVE, files: 'remove' },
  'Clear-Content|clc Clear-Item|cli Set-Item|si Set-ItemProperty|sp Set-Acl': { ...DESTRUCTIVE, files: 'write' },
  'Stop-Process|spps|kill': DESTRUCTIVE,
  'Invoke-WebRequest|iwr Invoke-RestMethod|irm': {
    ...QUERY,
    exact: true,
    values: '-Uri -Method|-CustomMethod -Body -Form -Headers -ContentType -TimeoutSec',
    inputs: '-InFile',
    outputs: '-OutFile',
    inspect: inspectRequest,
  },
  'Invoke-Expression|iex': { runs: 'script', shell: 'pwsh', module: '-Command', exact: true },
  'Start-Process|saps|start Invoke-Command|icm Invoke-Item|ii Start-Job|sajb Add-Type Set-Alias|sal New-Alias|nal': {
    exact: true,
    inspect: hidesArguments,
  },
  'Import-Module|ipmo Install-Module Restart-Service Start-Service': { names: 1, files: 'none' },
  'Remove-*': DESTRUCTIVE,
  'Stop-*': DESTRUCTIVE,
  'Clear-*': DESTRUCTIVE,
  'Set-*': DESTRUCTIVE,
  'Uninstall-*': DESTRUCTIVE,
}
