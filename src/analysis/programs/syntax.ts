import { nameSet, splitNames } from '../names.ts'
import { wildcard } from '../wildcard.ts'
import { ROLES, VALUE_ROLES } from './arguments.ts'
import type { Option, Role } from './arguments.ts'
import type { Program, Table } from './program.ts'

const INHERITED_ROLES = new Set<Role>(['values', 'inputs', 'chdir', 'code', 'switches', 'explicit'])

/** Destructive in whichever program has them. */
const ALWAYS_EXPLICIT = nameSet(`
  --force --force-with-lease --hard --amend --delete --prune --purge --global --no-verify --privileged --mirror
  --overwrite --unsafe-perm --break-system-packages --accept-data-loss --force-reset --no-preserve-root --drop`)

const UNLISTED: Program = {}

/** A program or subcommand from a table, with its lists turned into maps on first use. */
export class Syntax {
  readonly name: string
  readonly program: Program
  readonly style: Program['style']
  private parent: Syntax | undefined
  private optionMap: Map<string, Option> | undefined
  private subcommands: SyntaxIndex | undefined

  constructor(name: string, program: Program, parent?: Syntax) {
    this.name = name
    this.program = program
    this.parent = parent
    this.style = program.style ?? parent?.style
  }

  sub(name: string): Syntax {
    return (this.subcommands ??= new SyntaxIndex([this.program.sub ?? {}, { '*': UNLISTED }], this)).get(name)!
  }

  /** It is a subcommand that its program's table lacks. */
  get isUnlisted(): boolean {
    return this.program === UNLISTED
  }

  option(spelling: string): Option | undefined {
    if (this.style !== 'cmdlet') return this.options.get(spelling)
    const prefix = spelling.toLowerCase()
    return this.options.get(prefix) ?? [...this.options].find(([name]) => name.startsWith(prefix))?.[1]
  }

  private get options(): Map<string, Option> {
    return (this.optionMap ??= this.collectOptions())
  }

  private collectOptions(): Map<string, Option> {
    const options = new Map<string, Option>()
    for (const role of ROLES) {
      const names = this.style === 'cmdlet' ? this.program[role]?.toLowerCase() : this.program[role]
      for (const spellings of splitNames(names)) {
        const known = spellings.map(spelling => options.get(spelling)).find(Boolean)
        const option = known ?? { name: spellings[0]!, takesValue: false }
        option[role] = true
        option.takesValue ||= VALUE_ROLES.some(valueRole => valueRole === role)
        for (const spelling of spellings) options.set(spelling, option)
      }
    }
    for (const [spelling, option] of this.parent && !this.parent.program.ownOptions ? this.parent.options : []) {
      if (!options.has(spelling) && ROLES.some(role => option[role] && INHERITED_ROLES.has(role))) {
        options.set(spelling, { ...option, writes: false, reads: false })
      }
    }
    for (const name of ALWAYS_EXPLICIT)
      if (!options.has(name)) options.set(name, { name, takesValue: false, explicit: true })
    return options
  }
}

export class SyntaxIndex {
  private byName = new Map<string, Syntax>()
  private byPattern: [matches: (name: string) => boolean, syntax: Syntax][] = []

  constructor(tables: Table[], parent?: Syntax) {
    for (const [names, program] of tables.flatMap(table => Object.entries(table))) {
      for (const spellings of splitNames(names)) {
        const syntax = new Syntax(spellings[0]!, program, parent)
        const keys = parent?.style === 'cmdlet' ? spellings.map(spelling => spelling.toLowerCase()) : spellings
        if (syntax.name.includes('*')) this.byPattern.push([wildcard(keys[0]!), syntax])
        else for (const key of keys) this.byName.set(key, syntax)
      }
    }
  }

  get(name: string): Syntax | undefined {
    return this.byName.get(name) ?? this.byPattern.find(([matches]) => matches(name))?.[1]
  }
}
