import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readSync } from 'node:fs';
import { isatty } from 'node:tty';
import { name } from '../../package.json';
import { TareError } from '../model/errors';
import { fetchOwnElectron, findElectron } from '../platform/system/find-electron';
import { PROJECT_ROOT } from '../platform/paths';
import { sandboxRemedy, sandboxSwitches } from '../platform/system/sandbox';
import { printNotice } from './terminal';

/** A checkout's `npm start` sets the machine up by itself. An installed Tare asks, where someone is there to answer. */
function mayInstall(command: string): boolean {
  if (process.env.npm_lifecycle_event === 'start' && process.env.npm_package_name === name) return true;
  if (!isatty(0)) return false;
  printNotice(`Electron needs system libraries that are missing. Run "${command}" now? [y/N]`);
  const answer = Buffer.alloc(80);
  return /^y(?:es)?$/i.test(answer.toString('utf8', 0, readSync(0, answer)).trim());
}

export function downloadOwnElectron(): void {
  printNotice('downloading Electron');
  printNotice(`the window now uses ${fetchOwnElectron()}`);
}

export async function openWindow(args: string[]): Promise<void> {
  const sides = args.filter((arg) => !arg.startsWith('-'));
  if (sides.length > 2) throw new TareError(`expected OLD and NEW, but got ${sides.length} names; see tare --help`);
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const hasDisplay = env.DISPLAY ?? env.WAYLAND_DISPLAY ?? args.find((arg) => arg.startsWith('--ozone-platform'));
  if (process.platform === 'linux' && !hasDisplay) {
    throw new TareError('there is no display to open a window on; `tare diff OLD NEW` needs none');
  }
  const electron = findElectron(printNotice, mayInstall);
  const switches = args.filter((arg) => arg.startsWith('-'));
  // On Windows, Electron exits in silence if anything follows an argument such as npm:a@1, unless `--` came first.
  const child = spawn(electron, [...sandboxSwitches(), PROJECT_ROOT, ...switches, '--', ...sides], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  const remedy = code === null && !child.killed && sandboxSwitches().length === 0 && sandboxRemedy(electron);
  if (remedy) throw new TareError(remedy);
  process.exitCode = code === 0 ? 0 : 2;
}
