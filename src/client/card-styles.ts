export const cardSelector = (key: string): string => `[data-question-key="${CSS.escape(key)}"]`

/**
 * Lays out one card of ours, which dsh draws. The options and Submit stay in view; a long call scrolls in its own box,
 * so that what is at stake stays in view too. dsh's class names are generated, so these go by roles and structure.
 */
export function cardStyles(key: string): string {
  return `
${cardSelector(key)} {
  --shiki-token-inserted: color-mix(in srgb, var(--dsw-alias-state-success-primary) 65%, var(--dsw-alias-label-primary));
  --shiki-token-deleted: var(--dsw-alias-state-error-primary);
  outline: none;

  & > section { max-height: min(100dvh - 94px, 680px); }
  & header { padding: 14px 16px 8px 20px; }
  & footer { flex-wrap: wrap; gap: 4px; margin-top: 4px; }
  & footer > [role='status']:not(:empty) { order: -1; flex-basis: 100%; }
  & footer > :first-child:not(:has(button:enabled)) { display: none; }
  & footer > :last-child { gap: 8px; margin-left: auto; }

  /* The detail, and the Markdown in it. */
  & [data-question-scroll] > :not([role]) {
    display: flex;
    min-height: 0;
    margin: 0 20px;

    & > * { display: flex; flex: 1; flex-direction: column; gap: 8px; overflow-y: auto; font: var(--dsw-font-xs-13); }
    & > * > * { flex: none; margin: 0; }
    /* As a box, it would be parted from the bracket or full stop beside it. */
    & :not(pre) > code { display: inline; unicode-bidi: isolate; overflow-wrap: anywhere; }
    & :not(pre) > code { padding: 0 3px; border: none; white-space: pre-wrap; }
    & :not(pre) > code { background: var(--dsw-alias-interactive-bg-hover); line-height: inherit; }
    /* A command. */
    & strong:has(code) { display: block; font-size: 16px; line-height: 22px; }
    & .md-code-block { flex: 0 1 auto; min-height: 60px; margin: 0; overflow-y: auto; border-radius: 8px; }
    & .md-code-block > :first-child:has(button) { display: none; }
    & pre { padding: 8px 10px; font-size: 12px; line-height: 18px; word-break: normal; overflow-wrap: anywhere; }
    /* The rest of a wrapped line must not pass for a line of its own. */
    & pre { text-indent: 3ch hanging each-line; }
  }

  & [role='radiogroup'] { flex: none; margin-top: 4px; }
  & [role='radiogroup'] > * { min-height: 36px; padding-block: 5px; }
  & [role='radio'] span span span + span { font: var(--dsw-font-xxs-12); }

  @media (width <= 720px) {
    padding-inline: 4px;

    & header { padding: 10px 8px 6px 12px; }
    & [data-question-scroll] > :not([role]) { margin-inline: 12px; }
    & [role='radiogroup'] { padding-inline: 6px; }
    & [role='radiogroup'] > * { padding-block: 2px; }
    & [role='radio'] { min-height: 32px; }
    & [role='radio'] span span { row-gap: 0; }
  }

  /* With no room for both, the call comes before the options, and all of it scrolls. */
  @media (height < 540px) {
    & [data-question-scroll] > :not([role]) { flex: none; }
  }
}`
}
