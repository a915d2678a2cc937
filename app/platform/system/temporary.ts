// Folders in the system's temporary folder. Each has its process's id in its name, so that none outlives a kill for long.
import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from '../../model/errors';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

export const temporaryFolder = (purpose: string) =>
  realpathSync(mkdtempSync(join(tmpdir(), `tare-${purpose}-${process.pid}-`)));

function isLeftOver(name: string): boolean {
  const pid = Number(/^tare-[a-z]+-(\d+)-\w{6}$/.exec(name)?.[1]);
  return pid === process.pid || (pid > 0 && !isRunning(pid));
}

const MAX_SWEEPS = 5;

/** The child of a program that was stopped may add a last file. Node's own retries do not list the folder again. */
export function removeFolder(path: string, sweeps = MAX_SWEEPS): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 1 });
  } catch (error) {
    if (sweeps === 1) throw error;
    removeFolder(path, sweeps - 1);
  }
}

/**
 * For a process that is ending. Removes its own folders, also those of ended threads, and what killed processes left.
 * A thread may make or fill one meanwhile, so it looks again until it finds none.
 */
export function removeTemporaryFolders(): void {
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    try {
      const names = readdirSync(tmpdir()).filter(isLeftOver);
      if (names.length === 0) return;
      for (const name of names) rmSync(join(tmpdir(), name), { recursive: true, force: true });
    } catch {
      // What belongs to another user is theirs to remove.
    }
  }
}

/** Signals then wait for the event loop, so only work that leaves it free calls this. */
export function tidyUpAtExit(): void {
  process.once('exit', removeTemporaryFolders);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => {
      removeTemporaryFolders();
      process.kill(process.pid, signal);
    });
}
