import { COMMANDS, keysOf } from '../../app/model/commands';
import { enabledCommands, runCommand } from '../commands/registry';
import { Keys } from './Keys';
import { SearchDialog } from './SearchDialog';
import { isMac } from '../bridge';

export function CommandPicker({ onClose }: { onClose(): void }) {
  return (
    <SearchDialog
      label="Run a command"
      items={enabledCommands().filter((id) => id !== 'palette')}
      textOf={(id) => COMMANDS[id].label}
      draw={(id) => (
        <>
          <span className="spacer">{COMMANDS[id].label}</span>
          <Keys keys={keysOf(COMMANDS[id], isMac()).slice(0, 1)} />
        </>
      )}
      // The closing dialog gives the focus back in the next frame, and the command may want to take it.
      onPick={(id) => requestAnimationFrame(() => setTimeout(() => runCommand(id)))}
      onClose={onClose}
    />
  );
}
