import { COMMANDS } from '../../app/model/commands';
import { enabledCommands, runCommand } from '../commands/registry';
import { Keys } from './Keys';
import { Picker } from './Picker';

export function CommandPicker({ onClose }: { onClose(): void }) {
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
      onClose={onClose}
    />
  );
}
