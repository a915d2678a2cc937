import { Menu } from 'electron';
import { COMMAND_IDS, type CommandId } from '../app/model/commands';
import { menuTemplate } from './menu-template';
import { send } from './window';

export function installMenu(): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(menuTemplate(process.platform === 'darwin', (id) => send('command', id))),
  );
}

export function enableCommands(enabled: CommandId[]): void {
  for (const id of COMMAND_IDS) Menu.getApplicationMenu()!.getMenuItemById(id)!.enabled = enabled.includes(id);
}
