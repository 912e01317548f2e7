/** The words of a name in lower case: `db:dropAll` and `DB_DROP_ALL` are both `db`, `drop` and `all`. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? []
