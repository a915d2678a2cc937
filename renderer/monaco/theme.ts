import { editor } from 'monaco-editor/editor';
import { TOKENS } from './token-colours';

const COLOURS = {
  'editor.background': 'page',
  'editor.foreground': 'text',
  'editorLineNumber.foreground': 'muted',
  'editorLineNumber.activeForeground': 'text',
  'editorWidget.background': 'raised',
  'editorWidget.border': 'border',
  focusBorder: 'accent',
  'diffEditor.border': 'border',
  'diffEditor.diagonalFill': 'hover',
  'diffEditor.insertedLineBackground': 'added-line',
  'diffEditor.insertedTextBackground': 'added-word',
  'diffEditor.removedLineBackground': 'removed-line',
  'diffEditor.removedTextBackground': 'removed-word',
  'diffEditor.unchangedRegionBackground': 'panel',
  'diffEditor.unchangedRegionForeground': 'muted',
  'diffEditorOverview.insertedForeground': 'added-word',
  'diffEditorOverview.removedForeground': 'removed-word',
};

/** Monaco takes hex colours only, so the page's variables are resolved for it. */
function hexOf(variable: string): string {
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.cssText = `forced-color-adjust: none; color: var(--${variable})`;
  const channels = getComputedStyle(probe).color.match(/\d+/g)!.slice(0, 3);
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
}

/** Keeps Monaco in the page's colours. */
export function followTheme(): void {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    const syntax = Object.entries(TOKENS).flatMap(([colour, tokens]) =>
      tokens.map((token) => ({ token, foreground: hexOf(`syntax-${colour}`) })),
    );
    editor.defineTheme('tare', {
      base: dark.matches ? 'vs-dark' : 'vs',
      inherit: false,
      rules: [{ token: '', foreground: hexOf('text'), background: hexOf('page') }, ...syntax],
      colors: {
        ...Object.fromEntries(Object.entries(COLOURS).map(([name, variable]) => [name, hexOf(variable)])),
        'diffEditor.unchangedRegionShadow': '#00000000',
        'editor.selectionBackground': `${hexOf('accent')}48`,
        'editor.inactiveSelectionBackground': `${hexOf('accent')}30`,
        'scrollbarSlider.background': `${hexOf('muted')}30`,
        'editorOverviewRuler.border': '#00000000',
        'scrollbar.shadow': '#00000000',
      },
    });
    editor.setTheme('tare');
  };
  apply();
  dark.addEventListener('change', apply);
  matchMedia('(prefers-contrast: more)').addEventListener('change', apply);
}
