import { readSpan } from '../../core/archive/byte-store';
import { type Entry, contentOf } from '../../core/archive/entry';
import { type Pair, diffOf, sizeOf } from '../../core/diff/pair';
import type { BinaryChange, SetChange } from '../../model/binaries';
import { MAX_WHOLE_FILE_BYTES, MIB } from '../../model/limits';
import { type Degraded, SIDES, type Sides } from '../../model/report';
import { clipped } from '../../model/shortened';
import { formatBytes, formatCount, plural } from '../../model/wording';
import { programFormatOf, programLinksOf } from './programs';
import { MAX_BINARY_STRINGS, binaryStrings, embeddedVersions, mostTellingFirst, onlyOnOneSide } from './strings';

const LISTED_NAMES = 200;
/** A jar or a set of translations changes thousands of binaries, and the file's own view has all of their strings. */
const LISTED_STRINGS = { program: 20, other: 3 };
const MAX_STRING_LENGTH = 200;
/** For all the binaries of one comparison, both sides counted. */
const MAX_TOTAL_BYTES = 512 * MIB;

function setChange({ old: removed, new: added }: Sides<string[]>, most: number): SetChange {
  const listed = (items: string[]) => items.slice(0, most).map((item) => clipped(item, MAX_STRING_LENGTH));
  return { added: listed(added), removed: listed(removed), addedCount: added.length, removedCount: removed.length };
}

const startOf = (entry: Entry | null) =>
  entry ? readSpan(contentOf(entry), 0, MAX_WHOLE_FILE_BYTES) : Buffer.alloc(0);

/** A binary's summary, in full the strings that only one side has, and all the strings of each side. */
export function compareBinary(pair: Pair): {
  summary: BinaryChange;
  strings: Sides<string[]>;
  all: Sides<Set<string>>;
} {
  const bytes = { old: startOf(pair.old), new: startOf(pair.new) };
  const format = programFormatOf(pair.new ? bytes.new : bytes.old);
  const all = { old: binaryStrings(bytes.old), new: binaryStrings(bytes.new) };
  const differing = onlyOnOneSide(all);
  const strings = {
    old: mostTellingFirst(differing.old, differing.new),
    new: mostTellingFirst(differing.new, differing.old),
  };
  const [before, after] = format ? SIDES.map((side) => programLinksOf(bytes[side])) : [];
  const linked = (kind: 'libraries' | 'imports') =>
    before && after ? setChange(onlyOnOneSide({ old: before[kind], new: after[kind] }), LISTED_NAMES) : null;
  const problems = [
    SIDES.some((side) => bytes[side].length < (pair[side]?.size ?? 0)) &&
      `Only its first ${formatBytes(MAX_WHOLE_FILE_BYTES)} were read.`,
    SIDES.some((side) => all[side].size >= MAX_BINARY_STRINGS) &&
      `Only its first ${formatCount(MAX_BINARY_STRINGS)} strings were read.`,
    format && !(before && after) && 'Its tables of libraries and imports could not be read.',
  ].filter((problem) => typeof problem === 'string');
  const summary = {
    path: pair.path,
    format,
    versions: embeddedVersions(all).slice(0, LISTED_NAMES),
    libraries: linked('libraries'),
    imports: linked('imports'),
    strings: setChange(strings, LISTED_STRINGS[format ? 'program' : 'other']),
    problems,
  };
  return { summary, strings, all };
}

/** Every new or changed binary, programs first. `pause` is awaited between files. */
export async function binaryChanges(pairs: readonly Pair[], pause: () => unknown) {
  const binaries: BinaryChange[] = [];
  const degraded: Degraded[] = [];
  const skipped: string[] = [];
  let left = MAX_TOTAL_BYTES;
  for (const pair of pairs) {
    if (!pair.new || pair.sameBytes || !diffOf(pair).binary) continue;
    const cost = Math.min(sizeOf(pair), 2 * MAX_WHOLE_FILE_BYTES);
    if (cost > left) {
      skipped.push(pair.path);
      continue;
    }
    left -= cost;
    await pause();
    const { summary } = compareBinary(pair);
    binaries.push(summary);
    for (const reason of summary.problems) degraded.push({ path: pair.path, stage: 'binaries', reason });
  }
  const reason = `It is one of ${plural(skipped.length, 'binary', 'binaries')} past the first ${formatBytes(MAX_TOTAL_BYTES)}, whose strings are compared only when it is opened.`;
  return {
    binaries: binaries.toSorted((a, b) => Number(b.format !== null) - Number(a.format !== null)),
    degraded: degraded.concat(skipped.map((path) => ({ path, stage: 'binaries', reason }))),
  };
}
