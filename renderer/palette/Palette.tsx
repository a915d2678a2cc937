import './palette.css';
import { useState } from 'react';
import { COMMANDS } from '../../app/model/commands';
import { enabledCommands, runCommand, useCommand } from '../commands/registry';
import { Keys } from './Keys';
import { Picker } from './Picker';
import { ShortcutSheet } from './ShortcutSheet';

/** The command palette and the sheet of shortcuts. */
export function Palette() {
  const [open, setOpen] = useState<'commands' | 'shortcuts' | null>(null);
  useCommand('palette', () => setOpen('commands'));
  useCommand('shortcuts', () => setOpen('shortcuts'));
  const close = () => setOpen(null);

  if (open !== 'commands') return open && <ShortcutSheet onClose={close} />;
  return (
    <Picker
      label="Run a command"
      items={enabledCommands().filter((id) => id !== 'palette')}
      textOf={(id) => COMMANDS[id].label}
      draw={(id) => (
        <>
          <span className="spacer">{COMMANDS[id].label}</span>
          <Keys keys={COMMANDS[id].keys.slice(0, 1)} />
        </>
      )}
      // The closing sheet gives the focus back in the next frame, and the command may want to take it.
      onPick={(id) => requestAnimationFrame(() => setTimeout(() => runCommand(id)))}
      onClose={close}
    />
  );
}
