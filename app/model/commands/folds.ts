import type { Command } from './command';

export const foldCommands = {
  toggleFolding: { label: 'Fold Comments and Repeated Edits', menu: 'View', group: 'folds', keys: ['F'] },
  toggleHideFolded: { label: 'Hide Fully Folded Files', menu: 'View', group: 'folds', keys: ['H'] },
  toggleGroupByRole: { label: 'Group Files by Role', menu: 'View', group: 'folds', keys: ['G'] },
  showRepeats: { label: 'Repeated Edits', menu: 'Go', group: 'folds', keys: ['Shift+F'] },
} as const satisfies Record<string, Command>;
