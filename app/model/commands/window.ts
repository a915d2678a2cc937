import type { Command } from './command';

export const windowCommands = {
  open: { label: 'Open Archives…', menu: 'File', group: 'open', keys: ['CmdOrCtrl+O'] },
  openFolder: { label: 'Open Folder…', menu: 'File', group: 'open', keys: ['CmdOrCtrl+Shift+O'] },

  chooseProject: { label: 'Choose Your Project…', menu: 'File', group: 'project', keys: [] },
  searchProject: { label: 'Search Your Project Again', menu: 'File', group: 'project', keys: [] },
  forgetProject: { label: 'Forget Your Project', menu: 'File', group: 'project', keys: [] },

  swap: { label: 'Swap Old and New', menu: 'File', group: 'comparison', keys: ['CmdOrCtrl+Shift+X'] },
  close: { label: 'Close Comparison', menu: 'File', group: 'comparison', keys: ['CmdOrCtrl+W'] },

  viewOverview: { label: 'Overview', menu: 'View', group: 'views', keys: ['CmdOrCtrl+1'] },
  viewChanges: { label: 'All Changes', menu: 'View', group: 'views', keys: ['CmdOrCtrl+2'] },
  viewFile: { label: 'File', menu: 'View', group: 'views', keys: ['CmdOrCtrl+3'] },

  toggleLayout: { label: 'Side by Side or Inline', menu: 'View', group: 'diff', keys: ['S'] },
  toggleWrap: { label: 'Wrap Long Lines', menu: 'View', group: 'diff', keys: ['W', 'Alt+Z'] },
  toggleWholeFile: { label: 'Show Whole File', menu: 'View', group: 'diff', keys: ['E'] },
  toggleWhitespace: { label: 'Ignore Whitespace', menu: 'View', group: 'diff', keys: ['I'] },
  nextPresentation: { label: 'Show File Another Way', menu: 'View', group: 'diff', keys: ['B'] },
  toggleFileList: { label: 'Show List of Changed Files', menu: 'View', group: 'diff', keys: ['L'] },
  toggleUnchanged: { label: 'Show Unchanged Files', menu: 'View', group: 'diff', keys: ['U'] },

  themeSystem: { label: 'System Theme', menu: 'View', group: 'theme', keys: [] },
  themeLight: { label: 'Light Theme', menu: 'View', group: 'theme', keys: [] },
  themeDark: { label: 'Dark Theme', menu: 'View', group: 'theme', keys: [] },

  back: { label: 'Back', menu: 'Go', group: 'screens', keys: ['Alt+Left'], macKeys: ['CmdOrCtrl+['] },
  forward: { label: 'Forward', menu: 'Go', group: 'screens', keys: ['Alt+Right'], macKeys: ['CmdOrCtrl+]'] },
  nextChange: { label: 'Next Change', menu: 'Go', group: 'step', keys: ['N', 'F7'] },
  previousChange: { label: 'Previous Change', menu: 'Go', group: 'step', keys: ['P', 'Shift+F7'] },
  nextFile: { label: 'Next File', menu: 'Go', group: 'step', keys: ['J', 'Alt+Down'] },
  previousFile: { label: 'Previous File', menu: 'Go', group: 'step', keys: ['K', 'Alt+Up'] },
  openLine: { label: 'Open Line in Editor', menu: 'Go', group: 'step', keys: ['O'] },

  filter: { label: 'Filter Files', menu: 'Go', group: 'find', keys: ['/'] },
  goToFile: { label: 'Go to File…', menu: 'Go', group: 'find', keys: ['CmdOrCtrl+P', 'T'] },
  find: { label: 'Find…', menu: 'Go', group: 'find', keys: ['CmdOrCtrl+F'] },
  search: { label: 'Search All Files…', menu: 'Go', group: 'find', keys: ['CmdOrCtrl+Shift+F'] },

  palette: { label: 'Command Palette…', menu: 'Help', group: 'keys', keys: ['CmdOrCtrl+K', 'CmdOrCtrl+Shift+P', 'F1'] },
  shortcuts: { label: 'Keyboard Shortcuts', menu: 'Help', group: 'keys', keys: ['?'] },
} as const satisfies Record<string, Command>;
