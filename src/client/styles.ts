/** Colours and fonts are dsh's own tokens, which follow its theme. */
export const STYLES = `
.gl-tab {
  box-sizing: content-box;
  width: calc(100% - 64px);
  max-width: var(--dsh-chat-content-width, 748px);
  margin: 0 auto;
  padding: 0 32px 32px;
  font: var(--dsw-font-xs-13);
  color: var(--dsw-alias-label-primary);
  overflow-wrap: anywhere;
}

.gl-tab h2 { margin: 0; padding: 24px 0 8px; font: var(--dsw-font-s-strong-14); }
.gl-tab ul { margin: 0; padding: 0; list-style: none; }
.gl-tab code { font-family: var(--ds-font-family-code); font-size: 12px; white-space: pre-wrap; }
.gl-tab button { border: none; background: none; font: var(--dsw-font-xxs-12); color: inherit; cursor: pointer; }
.gl-tab button:disabled { opacity: 0.4; cursor: not-allowed; }
.gl-empty { margin: 8px 0; color: var(--dsw-alias-label-tertiary); }

.gl-alert {
  margin: 16px 0 0;
  padding: 8px 12px;
  border-radius: 8px;
  background: var(--dsw-alias-state-warn-tertiary);
}

.gl-grant, .gl-decision { display: flex; gap: 12px; padding: 8px 0; }
.gl-grant { align-items: center; }
.gl-decision { align-items: baseline; }
.gl-tab li + li { border-top: 1px solid var(--dsw-alias-border-l1); }
.gl-tab li > div { flex: 1; min-width: 0; }
.gl-tool { margin-right: 4px; color: var(--dsw-alias-label-secondary); }

.gl-facts, .gl-decision time, .gl-pages, .gl-meter {
  font: var(--dsw-font-xxs-12);
  font-variant-numeric: tabular-nums;
  color: var(--dsw-alias-label-tertiary);
}

.gl-facts > span + span::before { content: '·'; margin: 0 6px; }
.gl-facts code { font-size: 11px; }
.gl-decision time { flex: none; }

.gl-verdict { flex: none; min-width: 64px; font: var(--dsw-font-xxs-12); }
.gl-verdict[data-verdict='allowed'] { --gl-dot: var(--dsw-alias-state-success-primary); }
.gl-verdict[data-verdict='denied'] { --gl-dot: var(--dsw-alias-state-error-primary); color: var(--gl-dot); }

.gl-verdict::before {
  content: '';
  display: inline-block;
  width: 6px;
  height: 6px;
  margin: 0 6px 1px 0;
  border-radius: 50%;
  background: var(--gl-dot);
}

.gl-tab .gl-link { padding: 0; color: var(--dsw-alias-state-business-primary); }
.gl-tab .gl-link:hover { text-decoration: underline; }

.gl-tab .gl-button, .gl-filters button {
  flex: none;
  height: 28px;
  padding: 0 10px;
  border-radius: 14px;
  color: var(--dsw-alias-label-primary);
}

.gl-tab .gl-button { border: 1px solid var(--dsw-alias-border-l2); }
.gl-tab .gl-button:enabled:hover, .gl-filters button:hover { background: var(--dsw-alias-interactive-bg-hover); }

.gl-filters { display: flex; flex-wrap: wrap; gap: 4px; margin-bottom: 4px; }
.gl-filters button span { color: var(--dsw-alias-label-tertiary); }
.gl-filters button[aria-pressed='true'] { background: var(--dsw-alias-button-ghost-active-fill); }

.gl-filters input {
  box-sizing: border-box;
  flex: 0 1 240px;
  min-width: 0;
  height: 28px;
  margin-left: auto;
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

.gl-pages, .gl-meter { display: flex; align-items: center; justify-content: center; gap: 8px; }
.gl-pages { margin-top: 12px; }
.gl-meter { white-space: nowrap; }

.gl-bar { width: 56px; height: 4px; overflow: hidden; border-radius: 2px; background: var(--dsw-alias-border-l3); }
.gl-bar > span { display: block; height: 100%; background: var(--dsw-alias-state-business-primary); }
.gl-bar[data-tone='warn'] > span { background: var(--dsw-alias-state-warn-primary); }
.gl-bar[data-tone='error'] > span { background: var(--dsw-alias-state-error-primary); }
`
