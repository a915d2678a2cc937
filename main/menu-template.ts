import type { MenuItemConstructorOptions as Item } from 'electron';
import { COMMANDS, COMMAND_IDS, type Command, type CommandId, MENUS, keysOf } from '../app/model/commands';
import { isTypingKey, keyLabel } from '../app/model/keys';

const SEPARATOR: Item = { type: 'separator' };
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }));

function systemGroups(menu: Command['menu'], isMac: boolean): { before?: Item[][]; after?: Item[][] } {
  if (menu === 'File' && !isMac) return { after: [roles('quit')] };
  if (menu === 'Edit') return { before: [roles('undo', 'redo'), roles('cut', 'copy', 'paste', 'selectAll')] };
  if (menu === 'View') return { after: [roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen')] };
  if (menu === 'Help' && !isMac) return { after: [roles('about')] };
  return {};
}

/** The native menu. Its items start disabled; the page enables those that it can carry out. */
export function menuTemplate(isMac: boolean, run: (id: CommandId) => void): Item[] {
  const menus = MENUS.flatMap((menu): Item[] => {
    const groups = new Map<string, Item[]>();
    for (const id of COMMAND_IDS) {
      const { label, group, menu: home }: Command = COMMANDS[id];
      if (home !== menu) continue;
      // The page handles the keys, since only it knows whether the user is typing.
      // macOS registers every accelerator, so there a key that types is only named.
      const [key] = keysOf(COMMANDS[id], isMac);
      const isOnlyNamed = isMac && key !== undefined && isTypingKey(key, isMac);
      const item = {
        id,
        label: isOnlyNamed ? `${label}  (${keyLabel(key, isMac)})` : label,
        accelerator: isOnlyNamed ? undefined : key,
        registerAccelerator: false,
        enabled: false,
        click: () => run(id),
      };
      groups.set(group, [...(groups.get(group) ?? []), item]);
    }
    const { before = [], after = [] } = systemGroups(menu, isMac);
    const submenu = [...before, ...groups.values(), ...after].flatMap((items) => [SEPARATOR, ...items]).slice(1);
    if (submenu.length === 0) return [];
    if (menu === 'Help' && isMac) return [{ role: 'windowMenu' }, { role: 'help', submenu }];
    return [{ label: isMac ? menu : `&${menu}`, submenu }];
  });
  return isMac ? [{ role: 'appMenu' }, ...menus] : menus;
}
