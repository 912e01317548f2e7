import { hidesArguments, inspectForEach, inspectNewObject, listsChildren, listsItems } from '../inspect/cmdlets.ts'
import { inspectRequest } from '../inspect/http.ts'
import { PRINTS, QUERY, READ } from '../program.ts'
import type { Program, Table } from '../program.ts'

/** Parameters that mean the same in every cmdlet. An abbreviation stands for the first one that it fits. */
export const CMDLET_PARAMETERS: Program = {
  style: 'cmdlet',
  values: `-Path|-LiteralPath|-FilePath|-PSPath|-LP -Filter -Include -Exclude -Encoding -ErrorAction|-EA -ErrorVariable
    -WarningAction -OutVariable -Value -InputObject -Name -ItemType|-Type -Delimiter -TotalCount -Tail -Width -Depth`,
  explicit: '-Recurse -Force',
}

const FILTER: Program = { ...QUERY, content: 'shown' }
const WHAT_IF = '-WhatIf'
const SINK: Program = {
  files: 'sink',
  work: 'replace',
  keeps: '-Append -NoClobber',
  switches: '-NoNewline -NoTypeInformation',
  reads: WHAT_IF,
}
const NEW_ITEM: Program = { files: 'write', switches: '-Force', values: '-Target', reads: WHAT_IF }
const DESTRUCTIVE: Program = { exact: true, reads: WHAT_IF }

/** PowerShell's cmdlets, with their aliases. Any other name is looked up among the programs. */
export const CMDLETS: Table = {
  'Get-Content|gc|cat|type Import-Csv|ipcsv Import-Clixml Import-PowerShellDataFile Format-Hex|fhx Select-Xml': PRINTS,
  'Get-FileHash': READ,
  'Select-String|sls': {
    ...PRINTS,
    switches: '-Quiet -List',
    values: '-Pattern -Context',
    patternUnless: '-Pattern',
    inputs: '-Path|-LiteralPath',
  },
  'Get-ChildItem|gci|ls|dir': { ...QUERY, inspect: listsChildren },
  'Get-Item|gi': { ...QUERY, inspect: listsItems },
  [`Get-ItemProperty|gp Get-Location|gl|pwd Get-Process|gps|ps Get-Service|gsv
    Get-Command|gcm Get-Member|gm Get-Alias|gal Get-Variable|gv Get-Module|gmo Get-History|h|history Get-Help|help|man
    Get-CimInstance|gcim Get-WmiObject|gwmi Get-Unique|gu Get-Job|gjb Get-PSDrive|gdr
    Get-Clipboard|gcb Get-ItemPropertyValue|gpv Get-TimeZone|gtz Get-Error|gerr
    Set-Location|cd|sl|chdir Push-Location|pushd Pop-Location|popd Resolve-Path|rvpa Convert-Path|cvpa Split-Path
    Join-Path Measure-Object|measure Measure-Command Out-Null
    Write-Progress Start-Sleep|sleep Clear-Host|cls|clear
    Set-StrictMode Set-Variable|sv|set New-Variable|nv Add-Member New-TimeSpan New-Guid Resolve-DnsName Wait-Process
    Wait-Job|wjb Receive-Job|rcjb Find-Module Find-Package`]: QUERY,
  [`Join-String Where-Object|where|? Select-Object|select Sort-Object|sort Group-Object|group Compare-Object|compare|diff
    Format-Table|ft Format-List|fl Format-Wide|fw Format-Custom Out-String Out-Host|oh Out-Default more
    Write-Output|echo|write Write-Host Write-Verbose Write-Warning Write-Error Write-Debug Write-Information`]: FILTER,
  'Test-Path Test-Json Test-Connection Test-NetConnection|tnc Test-ModuleManifest Test-FileCatalog': QUERY,
  'Get-*': QUERY,
  'ConvertTo-*': FILTER,
  'ConvertFrom-*': FILTER,
  'ForEach-Object|foreach|%': {
    ...FILTER,
    values: '-MemberName -Process -Begin -End -Parallel -ThrottleLimit',
    inspect: inspectForEach,
  },
  'New-Object': {
    files: 'none',
    exact: true,
    values: '-TypeName -Property -ArgumentList -ComObject',
    inspect: inspectNewObject,
  },

  'Set-Content Out-File Export-Csv|epcsv Export-Clixml': SINK,
  'Add-Content|ac': { ...SINK, work: undefined },
  'Tee-Object|tee': { ...SINK, content: 'shown', values: '-Variable', reads: '-Variable' },
  'New-Item|ni': { ...NEW_ITEM, work: 'replace' },
  'mkdir|md': NEW_ITEM,
  'Copy-Item|cpi|cp|copy': {
    work: 'replace',
    files: 'copy',
    outputs: '-Destination',
    switches: '-Recurse',
    reads: WHAT_IF,
  },
  'Move-Item|mi|mv|move': { work: 'replace', files: 'move', outputs: '-Destination', reads: WHAT_IF },
  'Rename-Item|rni|ren': { work: 'replace', files: 'move', outputs: '-NewName', reads: WHAT_IF },
  'Compress-Archive Expand-Archive': { files: 'last', outputs: '-DestinationPath' },
  'Remove-Item|ri|rm|rmdir|del|erase|rd': { ...DESTRUCTIVE, files: 'remove' },
  'Clear-Content|clc': { ...DESTRUCTIVE, files: 'write', work: 'replace' },
  'Clear-Item|cli Set-Item|si Set-ItemProperty|sp Set-Acl': { ...DESTRUCTIVE, files: 'write' },
  'Stop-Process|spps|kill': DESTRUCTIVE,
  'Invoke-WebRequest|iwr Invoke-RestMethod|irm': {
    content: 'sent',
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
