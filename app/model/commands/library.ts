import type { Command } from './command';

export const libraryCommands = {
  findPackage: { label: 'Open Package by Name…', menu: 'File', group: 'open', keys: ['CmdOrCtrl+L'] },
  copyLink: { label: 'Copy Link to Comparison', menu: 'File', group: 'comparison', keys: [] },

  toggleOffline: { label: 'Work Offline or Online', menu: 'File', group: 'settings', keys: [] },
  settings: { label: 'Settings…', menu: 'File', group: 'settings', keys: ['CmdOrCtrl+,'] },

  nextRelease: {
    label: 'One Release Forward',
    menu: 'Go',
    group: 'releases',
    keys: [']', 'CmdOrCtrl+]'],
    macKeys: [']'],
  },
  previousRelease: {
    label: 'One Release Back',
    menu: 'Go',
    group: 'releases',
    keys: ['[', 'CmdOrCtrl+['],
    macKeys: ['['],
  },
  showTimeline: { label: 'Releases in Between…', menu: 'Go', group: 'releases', keys: ['Shift+R'] },
  whichRelease: { label: 'Which Release Brought This?', menu: 'Go', group: 'releases', keys: ['Shift+W'] },

  checkAdvisories: { label: 'Look Advisories Up…', menu: 'Review', group: 'source', keys: [] },
  checkSource: { label: 'Check Against the Repository…', menu: 'Review', group: 'source', keys: [] },
} as const satisfies Record<string, Command>;
