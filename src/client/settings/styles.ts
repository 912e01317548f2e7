/** Colours and shapes are dsh's own tokens, which follow its theme. */
export const STYLES = `
.gl-settings { display: grid; gap: 20px; font-size: 13px; line-height: 20px; color: var(--dsw-alias-label-primary); overflow-wrap: anywhere; }
.gl-settings p { margin: 0; }
.gl-settings code { font: 12px var(--ds-font-family-code); color: var(--dsw-alias-label-tertiary); }
.gl-settings fieldset { min-width: 0; margin: 0; padding: 0; border: none; }
.gl-settings :is(legend, summary) { padding: 0; font-size: 14px; font-weight: 500; }
.gl-settings summary { cursor: pointer; }
.gl-settings .gl-hint { color: var(--dsw-alias-label-secondary); }
.gl-settings :focus-visible { outline: 2px solid var(--dsw-alias-state-business-primary); outline-offset: 1px; }

.gl-settings [role='alert'] {
  flex-basis: 100%;
  padding: 8px 12px;
  border-radius: var(--dsw-radius-md);
  background: var(--dsw-alias-state-warn-tertiary);
}

.gl-fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 320px), 1fr)); gap: 12px 16px; margin-top: 12px; }
.gl-field { display: grid; align-content: end; gap: 4px; }
.gl-field[data-wide='true'] { grid-column: 1 / -1; }

.gl-field :is(input, select, textarea) {
  box-sizing: border-box;
  width: 100%;
  min-width: 0;
  min-height: 32px;
  padding: 5px 10px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: var(--dsw-radius-md);
  background: var(--dsw-alias-bg-layer-1);
  font: inherit;
  color: inherit;
  scroll-margin-bottom: 140px;
}
.gl-field textarea { field-sizing: content; max-height: 320px; resize: vertical; }
.gl-field [data-takes='rules']:not(:placeholder-shown) { font-family: var(--ds-font-family-code); font-size: 12px; }
.gl-field ::placeholder { color: var(--dsw-alias-label-tertiary); }

.gl-settings footer { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; padding: 8px 0; background: var(--dsw-alias-bg-base); }
/* dsh pads the foot of the page by 48px. */
.gl-settings footer[data-pinned='true'] { position: sticky; bottom: -48px; border-top: 1px solid var(--dsw-alias-border-l2); }

.gl-settings button {
  height: 32px;
  padding: 0 14px;
  border: 1px solid var(--dsw-alias-border-l3);
  border-radius: var(--dsw-radius-md);
  background: none;
  font: inherit;
  color: inherit;
  cursor: pointer;
}
.gl-settings [type='submit'] { background: var(--dsw-alias-button-primary-fill); color: var(--dsw-alias-label-primary-foreground); }
.gl-settings [aria-disabled='true'] { opacity: 0.4; cursor: default; }
`
