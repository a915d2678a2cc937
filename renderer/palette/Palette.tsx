import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { useCommand } from '../commands/registry';
import { focusView } from '../controls/focus';
import { deferred } from '../shell/deferred';
import { usePalette } from '../shell/dialogs';

const CommandPicker = deferred(async () => (await import('./CommandPicker')).CommandPicker);
const ShortcutDialog = deferred(async () => (await import('./ShortcutDialog')).ShortcutDialog);

/** The command palette and the dialog of shortcuts, on every screen. */
export function Palette() {
  const { open } = usePalette();
  useCommand('palette', () => usePalette.setState({ open: 'commands' }));
  useCommand('shortcuts', () => usePalette.setState({ open: 'shortcuts' }));
  // Keys typed while it loaded would go to the screen behind it.
  useEffect(() => void requestIdleCallback(CommandPicker.preload), []);
  const close = () => usePalette.setState({ open: null });
  function closeShortcuts(): void {
    flushSync(close);
    // The keys that were just looked up are tried on the text.
    focusView();
  }

  if (open === 'commands') return <CommandPicker onClose={close} />;
  return open && <ShortcutDialog onClose={closeShortcuts} />;
}
