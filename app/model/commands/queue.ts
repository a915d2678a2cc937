import type { Command } from './command';

export const queueCommands = {
  nextUpgrade: { label: 'Next Upgrade', menu: 'Go', group: 'queue', keys: ['.'] },
  previousUpgrade: { label: 'Previous Upgrade', menu: 'Go', group: 'queue', keys: [','] },
  showBranch: { label: 'This Branch', menu: 'View', group: 'project', keys: ['1'] },
  showAvailable: { label: 'Available Upgrades', menu: 'View', group: 'project', keys: ['2'] },
  copyInstallCommand: { label: 'Copy the Command That Takes It', menu: 'Review', group: 'queue', keys: ['Y'] },
  refreshQueue: { label: 'Refresh the Project’s Upgrades', menu: 'File', group: 'comparison', keys: ['F5'] },

  approveUpgrade: { label: 'Approve Upgrade and Go On', menu: 'Review', group: 'queue', keys: ['A'] },
  approveQuiet: { label: 'Approve All That Does Not Stand Out…', menu: 'Review', group: 'queue', keys: [] },
  rejectUpgrade: { label: 'Reject Upgrade and Go On', menu: 'Review', group: 'queue', keys: ['X'] },
  overruleUpgrade: { label: 'Overrule a Colleague’s Rejection…', menu: 'Review', group: 'queue', keys: [] },
  clearUpgrade: { label: 'Take Back the Upgrade’s Verdict', menu: 'Review', group: 'queue', keys: ['Z'] },
  undoUpgrades: { label: 'Undo the Last Decision', menu: 'Review', group: 'queue', keys: ['Shift+Z'] },
  shareVerdicts: { label: 'Share Verdicts with the Team…', menu: 'Review', group: 'queue', keys: [] },
  stopSharing: { label: 'Stop Sharing Verdicts', menu: 'Review', group: 'queue', keys: [] },
} as const satisfies Record<string, Command>;
