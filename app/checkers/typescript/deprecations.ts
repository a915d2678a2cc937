import { textOf } from '../../core/archive/entry';
import { isTyped } from '../../languages/javascript/resolve';
import { MAX_READ_BYTES } from '../../model/limits';
import { addTo } from '../../model/multimap';
import type { CheckerTask, Install, Move, Package } from '../checker';

/** For each tag, the line of code below its comment, with the files that have that line. */
async function deprecatedIn(install: Install, pkg: Package | null): Promise<Map<string, string[]>> {
  const lines = new Map<string, string[]>();
  for (const [path, entry] of (pkg && (await install.open(pkg))?.entries) ?? []) {
    const parts = isTyped(path) && entry.size <= MAX_READ_BYTES ? textOf(entry).split('@deprecated').slice(1) : [];
    for (const part of parts)
      addTo(
        lines,
        part
          .slice(part.indexOf('*/') + 2)
          .trimStart()
          .split('\n', 1)[0]!,
        path,
      );
  }
  return lines;
}

/** The compiler's search for deprecated uses costs most of a second check, and most upgrades deprecate nothing. */
export async function deprecatesMore({ installs }: CheckerTask, move: Move): Promise<boolean> {
  const after = await deprecatedIn(installs.new, move.new);
  const before = after.size > 0 ? await deprecatedIn(installs.old, move.old) : after;
  return [...after].some(([line, { length }]) => length > (before.get(line)?.length ?? 0));
}
