import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { codeOf, naming } from '../model/errors';
import type { OnProgress } from '../model/progress';
import { formatBytes, formatCount, visible, visibleLines, withoutLogCommands } from '../model/wording';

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

/** A shell's exit codes for a program that it cannot start. */
const NOT_STARTED = process.platform === 'win32' ? [1, 9009] : [126, 127];

/** Shows text that is safe for a terminal, colours and all, in the user's pager. Without one, it is printed. */
export async function page(text: string | Uint8Array): Promise<void> {
  clearProgress();
  const { TARE_PAGER, PAGER, LESS = '-FX', TERM } = process.env;
  const command = TARE_PAGER ?? PAGER ?? (TERM === 'dumb' || process.platform === 'win32' ? '' : 'less 2>/dev/null');
  if (command.trim() !== '') {
    const pager = spawn(command, {
      shell: true,
      // Windows looks for a program in the working folder first, which may be a stranger's checkout.
      cwd: process.platform === 'win32' ? homedir() : undefined,
      env: { ...process.env, LESS: `-R ${LESS}` },
      stdio: ['pipe', 'inherit', 'inherit'],
    });
    // Ctrl+C belongs to the pager, and the user may leave it before it has read everything.
    const ignore = () => {};
    process.on('SIGINT', ignore);
    pager.stdin.on('error', ignore).end(text);
    const [code] = (await once(pager, 'close').finally(() => process.off('SIGINT', ignore))) as [number];
    if (!NOT_STARTED.includes(code)) return;
  }
  process.stdout.write(text);
}

export const hasColour = () => process.stdout.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb';

export function printNotice(message: string): void {
  clearProgress();
  process.stderr.write(`tare: ${withoutLogCommands(visible(message))}\n`);
}
