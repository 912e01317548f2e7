import { anyCardWaits, watchCards, type ClientContext } from './dsh.ts'

/** Starts the page's title with `notice` while a card waits and the browser tab is hidden. */
export function flagTitle(ctx: ClientContext, notice: () => string): void {
  let flag = ''
  const setFlag = (next: string): void => {
    const title = next + document.title.replace(flag, '')
    flag = next
    if (document.title !== title) document.title = title
  }
  const update = (): void => setFlag(document.hidden && anyCardWaits(ctx) ? `● ${notice()} — ` : '')
  watchCards(ctx, update)
  ctx.effect(() => {
    // dsh sets the title again when the session gets its name.
    const retitled = new MutationObserver(update)
    retitled.observe(document.querySelector('title')!, { childList: true })
    document.addEventListener('visibilitychange', update)
    return () => {
      retitled.disconnect()
      document.removeEventListener('visibilitychange', update)
      setFlag('')
    }
  })
}
