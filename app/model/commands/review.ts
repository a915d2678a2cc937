import type { Command } from './command';

export const reviewCommands = {
  toggleViewed: { label: 'Mark as Viewed and Go On', menu: 'Review', group: 'file', keys: ['V'] },
  nextUnviewed: { label: 'Next File Not Viewed', menu: 'Review', group: 'file', keys: ['Shift+J'] },
  writeNote: { label: 'Note on This Line…', menu: 'Review', group: 'file', keys: ['C'] },
  giveVerdict: { label: 'Verdict and Notes…', menu: 'Review', group: 'verdict', keys: ['R'] },

  exportMarkdown: { label: 'Export Markdown Summary…', menu: 'File', group: 'export', keys: ['CmdOrCtrl+E'] },
  exportHtml: { label: 'Export HTML Page…', menu: 'File', group: 'export', keys: [] },
  exportPatch: { label: 'Export Patch…', menu: 'File', group: 'export', keys: [] },
  exportJson: { label: 'Export JSON…', menu: 'File', group: 'export', keys: [] },
  copyMarkdown: { label: 'Copy Markdown Summary', menu: 'File', group: 'export', keys: ['CmdOrCtrl+Shift+C'] },
} as const satisfies Record<string, Command>;
