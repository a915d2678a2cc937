/** The parts of a keyboard event that choose a command. */
export interface KeyPress {
  key: string;
  code: string;
  ctrlKey: boolean;
  metaKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
}

const MAC_SIGNS: Record<string, string> = { CmdOrCtrl: '⌘', Alt: '⌥', Shift: '⇧', Enter: '↩' };
const ARROWS: Record<string, string> = { Up: '↑', Down: '↓', Left: '←', Right: '→' };

export function matchesKey(accelerator: string, press: KeyPress, isMac: boolean): boolean {
  const modifiers = accelerator.split('+');
  const key = modifiers.pop()!.toLowerCase();
  const [command, other] = isMac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey];
  if (other || command !== modifiers.includes('CmdOrCtrl') || press.altKey !== modifiers.includes('Alt')) return false;
  // Whether a sign needs Shift depends on the keyboard's layout.
  const isSign = /^[^a-z]$/.test(key);
  if (!isSign && press.shiftKey !== modifiers.includes('Shift')) return false;
  // Option on a Mac, and a layout in another script, type a letter other than the one on the key.
  const typed = /^[^ -~]$/.test(press.key) ? press.code.replace(/^Key/, '') : press.key.replace(/^Arrow/, '');
  return (typed === ' ' ? 'space' : typed.toLowerCase()) === key;
}

/** True for a key that a text field would take as typing or as moving its caret. */
export function isTypingKey(accelerator: string, isMac: boolean): boolean {
  // Option types a character on a Mac.
  return !/CmdOrCtrl|F\d/.test(accelerator) && (isMac || !accelerator.includes('Alt'));
}

/** A shortcut as the platform writes it: `⇧⌘O` or `Ctrl+Shift+O`. */
export function keyLabel(accelerator: string, isMac: boolean): string {
  const parts = accelerator.split('+').map((part) => ARROWS[part] ?? part);
  if (!isMac) return parts.join('+').replace('CmdOrCtrl', 'Ctrl');
  const key = parts.pop()!;
  const modifiers = ['Alt', 'Shift', 'CmdOrCtrl'].filter((modifier) => parts.includes(modifier));
  return [...modifiers, key].map((part) => MAC_SIGNS[part] ?? part).join('');
}
