import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { TareError } from '../model/errors';
import { findElectron, sandboxSwitches } from '../runtime/find-electron';
import { PROJECT_ROOT } from '../runtime/paths';
import { printNotice } from './terminal';

export async function openWindow(args: string[]): Promise<void> {
  const sides = args.filter((arg) => !arg.startsWith('-'));
  if (sides.length > 2) throw new TareError(`expected OLD and NEW, but got ${sides.length} names; see tare --help`);
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const hasDisplay = env.DISPLAY ?? env.WAYLAND_DISPLAY ?? args.find((arg) => arg.startsWith('--ozone-platform'));
  if (process.platform === 'linux' && !hasDisplay) {
    throw new TareError('there is no display to open a window on; `tare diff OLD NEW` needs none');
  }
  const child = spawn(findElectron(printNotice), [...sandboxSwitches(), PROJECT_ROOT, ...args], {
    stdio: 'inherit',
    env,
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  process.exitCode = code === 0 ? 0 : 2;
}
