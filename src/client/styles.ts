/** Colours and fonts are dsh's own tokens, which follow its theme. */
export const STYLES = `
.gl-tab {
  container-type: inline-size;
  box-sizing: border-box;
  width: calc(100% - 24px);
  max-width: var(--dsh-chat-content-width, 748px);
  margin: 0 auto;
  padding-bottom: 32px;
  font: var(--dsw-font-xs-13);
  color: var(--dsw-alias-label-primary);
  overflow-wrap: anywhere;
}

/* The composer covers the end of the scroller, and the focus must not go behind it. */
[data-conversation-scroll]:has(.gl-tab :focus) { scroll-padding-bottom: calc(var(--dsh-composer-height, 0px) + 16px); }

.gl-tab h2 { margin: 0; padding: 20px 0 8px; outline: none; font: var(--dsw-font-s-strong-14); }
.gl-tab h3 { margin: 0; padding: 16px 0 4px; font: var(--dsw-font-xxs-12); font-weight: 600; }
.gl-tab ul { margin: 0; padding: 0; list-style: none; }
.gl-tab li + li { border-top: 1px solid var(--dsw-alias-border-l1); }
.gl-tab summary { width: fit-content; cursor: pointer; }
.gl-tab code, .gl-answer pre { font-family: var(--ds-font-family-code); font-size: 12px; white-space: pre-wrap; }
.gl-empty { margin: 8px 0; color: var(--dsw-alias-label-tertiary); }

.gl-link, .gl-button, .gl-filters button {
  border: none;
  background: none;
  font: var(--dsw-font-xxs-12);
  color: var(--dsw-alias-label-primary);
  cursor: pointer;
}

.gl-link { padding: 0; font: inherit; color: var(--dsw-alias-state-business-primary); }
.gl-link:hover { text-decoration: underline; }
.gl-button, .gl-filters button { height: 28px; padding: 0 10px; border-radius: 14px; white-space: nowrap; }
.gl-button { border: 1px solid var(--dsw-alias-border-l2); }
.gl-button:disabled { opacity: 0.4; cursor: not-allowed; }
.gl-button:enabled:hover, .gl-filters button:hover { background: var(--dsw-alias-interactive-bg-hover); }

.gl-alert, .gl-note, .gl-answer { margin: 12px 0 0; padding: 8px 12px; border-radius: 8px; white-space: pre-wrap; }
.gl-note, .gl-answer { background: var(--dsw-alias-markdown-code-block); }
.gl-alert, .gl-waiting { background: var(--dsw-alias-state-warn-tertiary); }
.gl-alert { border-left: 3px solid var(--dsw-alias-state-warn-primary); }

.gl-notices {
  width: calc(100% - 2 * var(--dsh-composer-side-clearance));
  max-width: var(--dsh-composer-card-max-width);
  margin: 0 auto;
  font: var(--dsw-font-xs-13);
  color: var(--dsw-alias-label-primary);
  overflow-wrap: anywhere;
}

.gl-notices:empty, [data-conversation-scroll]:has(.gl-tab) .gl-notices { display: none; }
.gl-notices .gl-alert, .gl-answer pre { max-height: 30vh; overflow-y: auto; }
.gl-answer { display: grid; justify-items: end; }
.gl-answer pre { width: 100%; margin: 0; }

.gl-grant { display: grid; grid-template-columns: 1fr auto; align-items: center; column-gap: 12px; padding: 8px 0; }
.gl-grant .gl-alert { grid-column: 1 / -1; }
.gl-rules summary { margin-top: 16px; }
.gl-rules h2 { display: inline; padding: 0; }

.gl-line { display: grid; grid-template-columns: 76px 1fr auto; align-items: baseline; gap: 0 12px; padding: 8px 0; }
.gl-meaning { display: inline-block; }
.gl-grant div > code { margin-right: 4px; }
.gl-tool, .gl-meaning { color: var(--dsw-alias-label-secondary); }
.gl-codes { display: flex; flex-wrap: wrap; gap: 0 16px; }
.gl-files { margin-bottom: 4px; font: var(--dsw-font-xxs-12); color: var(--dsw-alias-label-secondary); }
.gl-stake { margin: 2px 0; }
.gl-stake span { padding: 1px 6px; border-radius: 4px; font-size: 12px; }
.gl-stake span { background: color-mix(in srgb, var(--dsw-alias-state-warn-primary) 22%, transparent); }

.gl-facts, .gl-line time, .gl-pages, .gl-meter {
  font: var(--dsw-font-xxs-12);
  font-variant-numeric: tabular-nums;
  color: var(--dsw-alias-label-tertiary);
}

.gl-facts > span:not(:last-child)::after { content: '\\a0· '; margin: 0 2px; }
.gl-facts code { font-size: 11px; }

.gl-event { font: var(--dsw-font-xxs-12); --gl-dot: var(--dsw-alias-state-business-primary); }
.gl-event[data-event='allowed'] { --gl-dot: var(--dsw-alias-state-success-primary); }
.gl-event[data-event='waiting'] { --gl-dot: var(--dsw-alias-state-warn-primary); }
.gl-event:is([data-event='denied'], [data-event='blocked']) { --gl-dot: var(--dsw-alias-state-error-primary); color: var(--gl-dot); }

.gl-event[data-event]::before {
  content: '';
  display: inline-block;
  width: 6px;
  height: 6px;
  margin: 0 6px 1px 0;
  border-radius: 50%;
  background: var(--gl-dot);
}

.gl-tab h2:has(+ .gl-filters) { scroll-margin-bottom: 240px; }
.gl-filters { display: flex; flex-wrap: wrap; gap: 4px; }
.gl-filters button span { color: var(--dsw-alias-label-tertiary); }
.gl-filters button[aria-pressed='true'] { background: var(--dsw-alias-button-ghost-active-fill); }

.gl-filters input {
  box-sizing: border-box;
  flex: 1 1 200px;
  min-width: 0;
  height: 28px;
  padding: 0 8px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px;
  outline: none;
  background: var(--dsw-alias-bg-layer-1);
  font: var(--dsw-font-xxs-12);
  color: inherit;
}

.gl-filters input:focus { border-color: var(--dsw-alias-brand-primary); }
.gl-filters input::placeholder { color: var(--dsw-alias-label-tertiary); }

@container (width < 520px) {
  .gl-line { grid-template-columns: 1fr auto; }
  .gl-line > div { order: 1; grid-column: 1 / -1; }
}

.gl-pages, .gl-meter { display: flex; align-items: center; justify-content: center; gap: 8px; }
.gl-pages { margin-top: 12px; }
.gl-meter { flex: none; white-space: nowrap; }

.gl-bar { width: 56px; height: 4px; overflow: hidden; border-radius: 2px; background: var(--dsw-alias-border-l3); }
.gl-bar > span { display: block; height: 100%; background: var(--dsw-alias-state-business-primary); }
.gl-bar[data-tone='warn'] > span { background: var(--dsw-alias-state-warn-primary); }
.gl-bar[data-tone='error'] > span { background: var(--dsw-alias-state-error-primary); }

.gl-waiting {
  position: absolute;
  z-index: 10;
  top: 84px;
  left: 50%;
  translate: -50%;
  width: max-content;
  max-width: 80%;
  margin: 0;
  padding: 8px 14px;
  border: 1px solid var(--dsw-alias-state-warn-primary);
  border-radius: 18px;
  font: var(--dsw-font-xs-13);
  color: var(--dsw-alias-label-primary);
}

[data-phase]:has(.gl-waiting) .gl-tab { padding-top: 44px; }
.gl-waiting .gl-link { margin-left: 4px; }

@media (width <= 720px) {
  .gl-meter { gap: 4px; }
  .gl-meter-label { display: none; }
  .gl-bar { width: 20px; }
  /* A subagent's title leaves it no room, so it goes beside the tabs. */
  header .gl-meter { position: absolute; top: 48px; right: 12px; }
}
`
