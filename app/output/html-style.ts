// No `content-visibility`: the height of wrapped lines can only be guessed, and a link would miss its file.
export const HTML_STYLE = `
:root { color-scheme: light dark; --line: light-dark(#dcdfe5, #313641); --muted: light-dark(#575f6d, #a0a8b6);
  --panel: light-dark(#f6f7f9, #1c1f26); }
body { max-width: 1200px; margin: 0 auto; padding: 24px; font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  background: light-dark(#fff, #16181d); color: light-dark(#1c2028, #e2e5eb); }
h1 { margin: 0; font-size: 22px; }
h2 { margin-top: 32px; padding-bottom: 4px; border-bottom: 1px solid var(--line); font-size: 17px; }
h3 { margin: 24px 0 8px; font-size: 14px; }
.file-start { margin-top: 24px; }
blockquote { margin: 8px 0; padding-left: 12px; border-left: 3px solid var(--line); white-space: pre-wrap; }
.file-start + h3 { position: sticky; top: 0; margin-top: 0; padding: 8px 12px; border: 1px solid var(--line); border-radius: 6px;
  background: var(--panel); font-weight: 400; z-index: 1; }
a { color: light-dark(#2a55d0, #8fb0ff); text-decoration: none; }
a:hover { text-decoration: underline; }
code, pre, .diff { font: 12px/20px ui-monospace, Consolas, 'DejaVu Sans Mono', monospace; font-variant-ligatures: none; }
pre { padding: 12px; background: var(--panel); white-space: pre-wrap; }
table { border-collapse: collapse; }
th, td { padding: 4px 16px 4px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top;
  overflow-wrap: break-word; }
td code { overflow-wrap: anywhere; }
.diff { tab-size: 4; }
.diff > * { display: block; position: relative; min-height: 20px; padding-left: 18ch; white-space: pre-wrap;
  text-decoration: none; }
.diff > ::before { content: attr(data-n); position: absolute; left: 0; color: var(--muted); white-space: pre; }
.diff ins { background: light-dark(#e8f9ed, #17291f); }
.diff del { background: light-dark(#feeeed, #2f1c20); }
.diff .label { background: var(--panel); color: var(--muted); }
`;
