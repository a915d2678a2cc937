import { spawnSync } from 'node:child_process';
import { hasProgram, installSystemPackages } from '../app/platform/system/system-packages';

/** Runs a program that opens windows, under Xvfb on a Linux without a display. Returns its exit code. */
export function runWithDisplay(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): number {
  if (process.platform !== 'linux' || env.DISPLAY)
    return spawnSync(program, args, { stdio: 'inherit', env }).status ?? 1;
  if (!hasProgram('xvfb-run') || !hasProgram('xauth')) {
    installSystemPackages(['xvfb', 'xauth'], 'There is no display, and Xvfb is missing', console.error);
  }
  const xvfb = ['-a', '-s', '-screen 0 1920x1200x24', program, ...args];
  return spawnSync('xvfb-run', xvfb, { stdio: 'inherit', env }).status ?? 1;
}
