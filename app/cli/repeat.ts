// The command that the user typed, as a brief repeats it with other options.
import type { Command } from 'commander';
import { quoted } from '../model/install-commands';
import { withShownAddresses } from '../model/shown-address';

/** To ask for more must not record a verdict again. */
const DECIDING = /^--(?:approve|reject|note)(?:=|$)/;

export const commandWith = (command: Command) => (flags: string) => {
  const all = command.parent!.args;
  const end = all.includes('--') ? all.indexOf('--') : all.length;
  const isValue = (at: number) => DECIDING.test(all[at - 1] ?? '') && !all[at - 1]!.includes('=');
  const kept = all.slice(0, end).filter((word, at) => word !== '--brief' && !DECIDING.test(word) && !isValue(at));
  // PowerShell takes a word that begins with @ for its own.
  const typed = (words: string[]) =>
    words.map(withShownAddresses).map((word) => (/^@[\w./+-]+$/.test(word) ? `"${word}"` : quoted(word)));
  return ['tare', ...typed(kept), flags, ...typed(all.slice(end))].filter(Boolean).join(' ');
};
