import { contentOf, type Entry } from '../../../archive/entry';
import { readSpan } from '../../../archive/byte-store';
import { diffOf } from '../../../diff/pair';
import { breathe } from '../../../engine/pacing';
import { plural } from '../../../model/wording';
import type { FindingRule } from '../rule';

/** Up to this many changed executables get a finding each. A rebuild changes them all, and gets one. */
const LISTED = 3;

function executableKind(entry: Entry | null): string | null {
  if (!entry || entry.size < 8) return null;
  const start = readSpan(contentOf(entry), 0, 4096);
  const magic = start.toString('hex', 0, 4);
  if (magic === '7f454c46') return 'an ELF executable';
  if (magic === '0061736d') return 'a WebAssembly module';
  // A Java class shares the magic of a universal binary, and has its version where that has a small count.
  if (/^(?:c[ef]faedfe|feedfac[ef])$/.test(magic) || (magic === 'cafebabe' && start.readUInt32BE(4) < 30))
    return 'a Mach-O executable';
  return magic.startsWith('4d5a') && start.includes(0) ? 'a Windows executable' : null;
}

export const binaries: FindingRule = {
  looksFor: 'executables that are new or changed, told by their content',
  start: ({ comparison, report }) => ({
    async finish() {
      const changed: { path: string; kind: string }[] = [];
      for (const pair of comparison.pairs) {
        if (pair.sameBytes || !diffOf(pair).binary) continue;
        await breathe();
        const kind = executableKind(pair.new);
        if (kind && executableKind(pair.old)) changed.push({ path: pair.path, kind });
        else if (kind)
          report('new-executable', 'medium', pair, `This new file is ${kind}, whose code cannot be read here.`);
      }
      const others = changed.length > LISTED ? ` So did ${plural(changed.length - 1, 'other')}.` : '';
      for (const each of others ? changed.slice(0, 1) : changed) {
        report(
          'changed-executable',
          'low',
          each,
          `This file, ${each.kind}, changed in a way that cannot be read here.${others}`,
        );
      }
    },
  }),
};
