import { resolve } from 'node:path';
import type { Offer } from '../app/model/ipc/window';
import { admitPath } from './sources';
import { send } from './window';

/** Collects what arrives before the page listens; null from then on. */
let waiting: Offer | null = { sources: [], ordered: true };

/** The arguments that name sides: no switches, and not the app's own folder, which a bare Electron gets first. */
export function sideArguments(): string[] {
  return process.argv.filter((arg) => !arg.startsWith('-')).slice(process.defaultApp ? 2 : 1);
}

export function offerSides(names: string[], cwd: string, ordered: boolean): void {
  const sources = names.map((name) => admitPath(resolve(cwd, name)));
  if (waiting) waiting = { sources: [...waiting.sources, ...sources], ordered };
  else send('offer', { sources, ordered });
}

export function takeWaitingOffer(): Offer {
  const offer = waiting ?? { sources: [], ordered: true };
  waiting = null;
  return offer;
}
