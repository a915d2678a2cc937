import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { codeOf, naming } from '../model/errors';
import type { OnProgress } from '../model/progress';
import { formatBytes, formatCount, visible, visibleLines } from '../model/wording';

const CLEAR_LINE = '\r\x1b[K';
const PROGRESS_INTERVAL_MS = 100;
let progressShownAt = 0;
let progressOnScreen = false;

function clearProgress(): void {
  if (progressOnScreen) process.stderr.write(CLEAR_LINE);
  progressOnScreen = false;
}

/** One line on stderr, rewritten in place, and only on a terminal. */
export const showProgress: OnProgress = ({ label, unit, done, total }) => {
  if (performance.now() - progressShownAt < PROGRESS_INTERVAL_MS || !process.stderr.isTTY) return;
  const format = unit === 'bytes' ? formatBytes : formatCount;
  const line = `${visible(label)}: ${format(done)}${total === null ? '' : ` of ${format(total)}`}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  progressShownAt = performance.now();
  progressOnScreen = true;
};

let hasReader = true;

/** A reader such as `head` may leave early. That ends the output, but not the checks that decide the exit code. */
export function outliveReaders(fail: (error: unknown) => void): void {
  process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? (hasReader = false) : fail(error)));
  process.stderr.on('error', () => {});
}

/**
 * Writes a result to stdout: byte for byte, except that a terminal gets control characters spelt out.
 * False once nobody reads it.
 */
export async function printResult(chunk: string | Uint8Array): Promise<boolean> {
  clearProgress();
  // Node's own stream takes a part that was written to a file for the whole, and so hides a full disk.
  if (fstatSync(process.stdout.fd).isFile())
    await naming('the output could not be written', () => writeFileSync(process.stdout.fd, chunk));
  else if (
    hasReader &&
    !process.stdout.write(process.stdout.isTTY ? visibleLines(Buffer.from(chunk).toString()) : chunk)
  )
    await once(process.stdout, 'drain').catch(() => {});
  return hasReader;
}

export function printNotice(message: string): void {
  clearProgress();
  process.stderr.write(`tare: ${visible(message)}\n`);
}
