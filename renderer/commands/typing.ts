// A field may open a moment after the key that asks for it. What is typed meanwhile is meant for it, and is no command.

/** After this long without a key, no field is coming. */
const PATIENCE_MS = 1500;

let held: string | null = null;
let timer = 0;

/** Monaco's own input is read-only, so plain keys are free there. */
export const isField = (target: Element) =>
  target.matches('input:not([type=checkbox], [type=radio], [type=range]), select, textarea:not(.inputarea)');

export function awaitField(text = ''): void {
  held = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => (held = null), PATIENCE_MS);
}

/** True if the key was kept for the field that is awaited. */
export function holdKey({ key, target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (held === null || key === 'Shift') return false;
  const isTyped = (key.length === 1 || key === 'Backspace') && !ctrlKey && !metaKey && !isField(target as Element);
  if (isTyped) awaitField(key === 'Backspace' ? held.slice(0, -1) : held + key);
  else held = null;
  return isTyped;
}

export function listenForFields(): void {
  window.addEventListener('pointerdown', () => (held = null), { capture: true });
  window.addEventListener('focusin', ({ target }) => {
    if (!isField(target as Element)) return;
    const text = held;
    held = null;
    // Whatever gave the field the focus may still place its caret.
    if (text) queueMicrotask(() => document.execCommand('insertText', false, text));
  });
}
