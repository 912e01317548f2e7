import { anyName } from '../../names.ts'

/** Methods that only read, or change only an object in memory. */
const READING_METHOD = anyName(String.raw`
  Get\w+ Is\w+ To\w+ Trim\w* Pad\w+ \w*IndexOf\w* Contains\w* Split Substring Replace StartsWith EndsWith Equals
  CompareTo Normalize Match(es)? Add(Days|Hours|Minutes|Seconds|Months|Years|Range)? Subtract Append(Line)? Where
  SelectNodes SelectSingleNode Enumerate\w+ Read(ToEnd|Line) HasFlag Item Count Clone Sort Reverse ComputeHash`)

/** .NET types, and those of their static methods that only read. */
const READING_STATICS: [type: RegExp, method: RegExp][] = [
  [
    anyName(String.raw`
      Math String Char Int(16|32|64)? Long Double Decimal Bool(ean)? Convert BitConverter Array Enum Guid Version Uri
      DateTime(Offset)? TimeSpan TimeZoneInfo (Text\.RegularExpressions\.)?Regex Text\.\w+ Linq\.Enumerable
      Collections\..+ Globalization\.\w+ Net\.WebUtility Web\.HttpUtility Security\.Cryptography\.(SHA\d+|MD5)
      Runtime\.InteropServices\.RuntimeInformation Diagnostics\.(Stopwatch|FileVersionInfo)`),
    /./,
  ],
  [anyName(String.raw`IO\.Path`), /^(?!GetTempFileName)/i],
  [
    anyName(String.raw`IO\.(File|Directory|DriveInfo)`),
    anyName(String.raw`Exists Read\w+ Get\w+ Enumerate\w+ OpenRead`),
  ],
  [
    anyName(String.raw`Environment Net\.Dns Diagnostics\.Process Security\.Principal\.\w+ Reflection\.AssemblyName`),
    anyName(String.raw`Get\w+ Expand\w+`),
  ],
  [anyName(String.raw`IO\.(File|Directory)Info`), anyName('new')],
  [anyName('Console'), anyName('Write(Line)?')],
]

export const plainTypeName = (type: string): string => type.replace(/^\[(System\.)?|\]$/gi, '')

export function isReadingStatic(type: string, method: string): boolean {
  return READING_STATICS.some(([types, methods]) => types.test(plainTypeName(type)) && methods.test(method))
}

/** A file's `Replace` moves it, unlike a string's. */
export function isReadingMethod(receiver: string, method: string): boolean {
  return READING_METHOD.test(method) && !(/^replace$/i.test(method) && /^\((Get-Item|gi)\b[^)]*\)$/i.test(receiver))
}
