export const MENUS = ['File', 'Edit', 'View', 'Go', 'Review', 'Help'] as const;

export interface Command {
  label: string;
  menu: (typeof MENUS)[number];
  /** Commands of one group stand together, between separators. */
  group: string;
  /** In Electron's notation. The first is shown in the menu. */
  keys: readonly string[];
  /** In place of `keys`, where macOS has others by custom. */
  macKeys?: readonly string[];
}

export const keysOf = ({ keys, macKeys }: Pick<Command, 'keys' | 'macKeys'>, isMac: boolean) =>
  (isMac && macKeys) || keys;
