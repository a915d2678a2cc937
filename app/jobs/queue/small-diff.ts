import type { ReadFile } from '../../checks/read-files';
import { ROLE_ORDER, isRunning, runningLines } from '../../model/roles';
import type { SmallDiffLine } from '../../model/small-diff';
import type { Preview } from '../../model/upgrades';
import { selectedLines } from '../../output/views/excerpt';

/** More than this is read better in the comparison. */
const MAX_LINES = 40;
const MAX_LINE_LENGTH = 300;

/** All of a row's running lines, where they are few enough to be read in its pane. */
export function smallDiffsOf(files: readonly ReadFile[]): Preview['diffs'] {
  const running = files.filter(({ roles }) => runningLines(roles.lines) > 0);
  if (running.reduce((sum, { roles }) => sum + runningLines(roles.lines), 0) > MAX_LINES) return undefined;
  const diffs = running.map((file) => {
    const lines = ROLE_ORDER.filter(isRunning)
      .flatMap((role) => selectedLines(file, role))
      .flatMap(({ sign, text, words, afterGap }): SmallDiffLine[] => [
        ...(afterGap ? [{ sign: ' ' as const, text: '⋯' }] : []),
        { sign, text, ...(words && { words }) },
      ]);
    return { path: file.pair.path, lines, more: 0 };
  });
  return diffs.some(({ lines }) => lines.some(({ text }) => text.length > MAX_LINE_LENGTH)) ? undefined : diffs;
}
