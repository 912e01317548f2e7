const files = (count: number): string => (count === 1 ? '1 file' : `${count} files`)

export const en = {
  list: (items: string[]) => items.join(', '),
  what: {
    changes: (items: string, count: number) => `Discards your uncommitted changes to ${files(count)}: ${items}`,
  },
}
