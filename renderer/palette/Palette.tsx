import { useEffect, useState } from 'react';
import { useCommand } from '../commands/registry';
import { deferred } from '../shell/deferred';

const CommandPicker = deferred(async () => (await import('./CommandPicker')).CommandPicker);
const ShortcutDialog = deferred(async () => (await import('./ShortcutDialog')).ShortcutDialog);

/** The command palette and the dialog of shortcuts, on every screen. */
export function Palette() {
  const [open, setOpen] = useState<'commands' | 'shortcuts' | null>(null);
  useCommand('palette', () => setOpen('commands'));
  useCommand('shortcuts', () => setOpen('shortcuts'));
  // Keys typed while it loaded would go to the screen behind it.
  useEffect(() => void requestIdleCallback(CommandPicker.preload), []);
  const close = () => setOpen(null);

  if (open === 'commands') return <CommandPicker onClose={close} />;
  return open && <ShortcutDialog onClose={close} />;
}
