// Usage: npm test [-- unit|e2e [arguments for that runner]]
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findElectron } from '../app/platform/system/find-electron';
import { PROJECT_ROOT } from '../app/platform/paths';
import { runWithDisplay } from './display';

const [only, ...rest] = process.argv.slice(2);
const electron = findElectron(console.error);
const env = { ...process.env, TARE_TEST_ELECTRON: electron, TARE_TEST_NODE: process.execPath };
const inProject = (path: string) => join(PROJECT_ROOT, path);

const SUITES: Record<string, () => number> = {
  // On Electron's own Node, which is what ships. The command line's tests start this Node instead.
  unit() {
    const args = [
      inProject('node_modules/vitest/vitest.mjs'),
      'run',
      '--config',
      inProject('test/vitest.config.ts'),
      ...rest,
    ];
    return spawnSync(electron, args, { stdio: 'inherit', env: { ...env, ELECTRON_RUN_AS_NODE: '1' } }).status ?? 1;
  },
  e2e() {
    const args = [
      inProject('node_modules/@playwright/test/cli.js'),
      'test',
      '--config',
      inProject('test/playwright.config.ts'),
      ...rest,
    ];
    return runWithDisplay(process.execPath, args, env);
  },
};

if (only !== undefined && !(only in SUITES)) throw new Error(`There is no suite "${only}". Choose unit or e2e.`);
const codes = Object.entries(SUITES).map(([name, run]) => (only === undefined || only === name ? run() : 0));
process.exitCode = codes.some((code) => code !== 0) ? 1 : 0;
