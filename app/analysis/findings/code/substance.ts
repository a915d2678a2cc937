import { type Pair, diffOf } from '../../../diff/pair';
import type { Comparison } from '../../../engine/comparison';
import { escapeRegExp } from '../../../ecosystems/manifest';
import { SIDES } from '../../../model/report';
import { MAX_SCANNED_BYTES, codeOf } from './code-file';
import { withoutComments } from './syntax';

/** Whether a file changed in more than its comments and the package's own version. */
export async function changedInSubstance(pair: Pair, comparison: Comparison): Promise<boolean> {
  if (pair.sameBytes) return false;
  if (!pair.old || !pair.new || diffOf(pair).binary || Math.max(pair.old.size, pair.new.size) > MAX_SCANNED_BYTES)
    return true;
  const versions = SIDES.flatMap((side) => comparison[side].identity.version ?? []).filter((version) =>
    /^[\w.+!-]{3,}$/.test(version),
  );
  const version = new RegExp(`(?<![\\d.])(?:${versions.map(escapeRegExp).join('|') || '(?!)'})(?!\\.?\\d)`, 'g');
  const [before, after] = [codeOf(pair.old), codeOf(pair.new)].map((code) => ({
    ...code,
    text: code.text.replace(version, '0'),
  }));
  return before!.text !== after!.text && (await withoutComments(before!)) !== (await withoutComments(after!));
}

/** The first line that the new side gained or changed. */
export function firstChangedLine(pair: Pair): number {
  return (diffOf(pair).changes[0]?.newStart ?? 0) + 1;
}
