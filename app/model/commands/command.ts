export const MENUS = ['File', 'Edit', 'View', 'Go', 'Review', 'Help'] as const;

export interface Command {
  label: string;
  menu: (typeof MENUS)[number];
  /** Commands of one group stand together, between separators. */
  group: string;
  /** In Electron's notation. The first is shown in the menu. */
  keys: readonly string[];
}
