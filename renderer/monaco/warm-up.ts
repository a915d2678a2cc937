import { DiffEditor } from './diff-editor';
import { monaco } from './monaco';

const LINES = 'const a = 1;\n'.repeat(12);
const CHANGE = { oldStart: 12, oldEnd: 13, newStart: 12, newEnd: 13, words: [], label: '' };

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Draws a small diff out of sight. The first one compiles much of Monaco, which a click should not wait for. */
export async function warmUpEditor(): Promise<void> {
  if (monaco.editor.getDiffEditors().length > 0) return;
  const host = document.body.appendChild(document.createElement('div'));
  Object.assign(host, { className: 'editor-warm-up', inert: true });
  const editor = new DiffEditor(host);
  editor.configure({ wrap: false, wholeFile: false });
  await nextFrame();
  const text = { old: `${LINES}a\n`, new: `${LINES}b\n` };
  await editor.show({ kind: 'text', text, changes: [CHANGE], rendition: null, grammar: 'javascript' }, true);
  await nextFrame();
  await nextFrame();
  editor.dispose();
  host.remove();
}
