// TypeScript's compiler is a native program. A checkout has only this machine's, and a Mac builds for two architectures.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { PROJECT_ROOT } from '../app/platform/paths';

/** Puts the compiler for a system into a folder. npm fetches it, so it is the one that the lockfile pins. */
export function copyCompiler(platform: string, arch: string, to: string): void {
  const cwd = mkdtempSync(join(tmpdir(), 'tare-compiler-'));
  try {
    for (const name of ['package.json', 'package-lock.json']) cpSync(join(PROJECT_ROOT, name), join(cwd, name));
    const flags = [`--os=${platform}`, `--cpu=${arch}`, '--omit=dev', '--omit=peer', '--ignore-scripts', '--no-audit'];
    const { error, status, stderr } = spawn.sync('npm', ['ci', '--prefix', cwd, ...flags], { cwd, encoding: 'utf8' });
    if (status !== 0) throw new Error(`npm could not fetch TypeScript for ${platform} on ${arch}: ${error ?? stderr}`);
    cpSync(join(cwd, `node_modules/@typescript/typescript-${platform}-${arch}`), to, { recursive: true });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
