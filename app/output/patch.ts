import { modeOf } from '../core/archive/entry';
import { encodeName } from '../core/archive/names';
import { hunkLabeller } from '../core/diff/hunk-label';
import { type Pair, changesType, classify, diffOf, linesOf } from '../core/diff/pair';
import { groupIntoHunks, hunkHeader } from '../model/changes';
import { binaryLiteral, blobId } from './binary-patch';
import { PatchBuffer } from './patch-buffer';

const ESCAPES: Record<number, string> = {
  7: 'a',
  8: 'b',
  9: 't',
  10: 'n',
  11: 'v',
  12: 'f',
  13: 'r',
  34: '"',
  92: '\\',
};

/** git's C-style quoting. */
function quote(path: string): string {
  if (/^[ !#-[\]-~]*$/.test(path)) return path;
  const escaped = Array.from(encodeName(path), (byte) => {
    if (byte in ESCAPES) return `\\${ESCAPES[byte]}`;
    return byte < 0x20 || byte > 0x7e ? `\\${byte.toString(8).padStart(3, '0')}` : String.fromCharCode(byte);
  });
  return `"${escaped.join('')}"`;
}

function extendedHeader({ old: before, new: after }: Pair): string {
  if (!before) return `new file mode ${modeOf(after!)}\n`;
  if (!after) return `deleted file mode ${modeOf(before)}\n`;
  const modes = modeOf(before) === modeOf(after) ? '' : `old mode ${modeOf(before)}\nnew mode ${modeOf(after)}\n`;
  return before.path === after.path
    ? modes
    : `${modes}rename from ${quote(before.path)}\nrename to ${quote(after.path)}\n`;
}

function writeHunks(out: PatchBuffer, pair: Pair): void {
  const lines = linesOf(pair)!;
  const labelFor = hunkLabeller(lines.old);
  for (const hunk of groupIntoHunks(diffOf(pair).changes, lines.old.count)) {
    const label = labelFor(hunk.oldStart);
    out.text(`${hunkHeader(hunk)}${label && ' '}${label}\n`);
    let next = hunk.oldStart;
    for (const change of hunk.changes) {
      out.lines(' ', lines.old, next, change.oldStart);
      out.lines('-', lines.old, change.oldStart, change.oldEnd);
      out.lines('+', lines.new, change.newStart, change.newEnd);
      next = change.oldEnd;
    }
    out.lines(' ', lines.old, next, hunk.oldEnd);
  }
}

/** git writes a file that became a link, or the reverse, as a removal and an addition. */
function patchParts(pair: Pair): Pair[] {
  return changesType(pair) ? [classify({ old: pair.old, new: null }), classify({ old: null, new: pair.new })] : [pair];
}

/** A patch that `git apply` takes. With `binary` it turns the old tree into the new one byte for byte. */
export async function* patchOf(pairs: readonly Pair[], options: { binary: boolean }): AsyncGenerator<Buffer> {
  const out = new PatchBuffer();
  for (const pair of pairs.flatMap(patchParts)) {
    const header = extendedHeader(pair);
    // A file that became a hard link to the same bytes is, to git, the same file.
    if (pair.sameBytes && header === '') continue;
    const [a, b] = [quote(`a/${pair.old?.path ?? pair.path}`), quote(`b/${pair.path}`)];
    out.text(`diff --git ${a} ${b}\n${header}`);
    // Only this line tells git that both sides are links.
    if (pair.old?.kind === 'symlink' && pair.new) out.text(`index ${blobId(pair.old)}..${blobId(pair.new)} 120000\n`);
    if (pair.sameBytes) continue;

    const [from, to] = [pair.old ? a : '/dev/null', pair.new ? b : '/dev/null'];
    const diff = diffOf(pair);
    if (diff.changes.length > 0) {
      const ended = (name: string) => (name.includes(' ') ? `${name}\t\n` : `${name}\n`);
      out.text(`--- ${ended(from)}+++ ${ended(to)}`);
      writeHunks(out, pair);
    } else if (diff.binary && options.binary) {
      out.text(`index ${blobId(pair.old)}..${blobId(pair.new)}\n`);
      for await (const text of binaryLiteral(pair.new)) {
        out.text(text);
        yield* out.takeFull();
      }
    } else if (diff.binary) {
      out.text(`Binary files ${from} and ${to} differ\n`);
    }
    for (const chunk of out.takeFull()) yield chunk;
  }
  yield* out.finish();
}
