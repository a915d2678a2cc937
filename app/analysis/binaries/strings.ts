import { classFileTexts, isClassFile } from '../../languages/java/class-file';
import { TareError } from '../../model/errors';
import type { Sides } from '../../model/report';

const MIN_LENGTH = 6;
/** Machine code is full of printable runs that say nothing. */
const MEANINGFUL = /[a-z]{4}|[A-Z][a-z]{3}|[A-Z]{5}|\d\.\d|:\/\/|\/[a-z]{2}|[\w+/]{16}/;
const LONG_RUN = 1000;
/** It bounds the memory that one side takes. */
export const MAX_BINARY_STRINGS = 1_000_000;

const PRINTABLE = Uint8Array.from({ length: 256 }, (_, byte) => Number(byte === 9 || (byte >= 32 && byte < 127)));

/** The distinct runs of ASCII, and of the UTF-16 that Windows programs hold, in the order of the file. */
function printableRuns(bytes: Buffer): Set<string> {
  const strings = new Set<string>();
  const add = (run: string) => {
    if (!MEANINGFUL.test(run)) return;
    // Go and Rust put their strings end to end. The cuts depend on the text alone, so they match on both sides.
    if (run.length <= LONG_RUN) strings.add(run);
    else for (const part of run.split(/(?<=[a-z]{4})(?=[A-Z][a-z]{3})|(?<=: )/, MAX_BINARY_STRINGS)) strings.add(part);
  };
  const { length } = bytes;
  for (let at = 0; at < length; at++) {
    if (PRINTABLE[bytes[at]!] === 0) continue;
    const start = at;
    while (at < length && PRINTABLE[bytes[at]!] === 1) at++;
    if (at - start >= MIN_LENGTH) add(bytes.toString('latin1', start, at));
    else if (bytes[at] === 0) {
      const first = at - 1;
      let end = at + 1;
      while (end + 1 < length && bytes[end + 1] === 0 && PRINTABLE[bytes[end]!] === 1) end += 2;
      if (end - first >= 2 * MIN_LENGTH) add(bytes.toString('utf16le', first, end));
      at = end - 1;
    }
    if (strings.size >= MAX_BINARY_STRINGS) break;
  }
  return strings;
}

/** How gettext's compiled translations start. */
const CATALOGUE = Buffer.from('de120495', 'hex');
const TEXT_RUN = /[^\p{Cc}\p{Cn}\p{Co}\ufffd]{4,1000}/gu;

/** Translations are UTF-8. In machine code, what reads as UTF-8 is mostly chance. */
function translatedStrings(bytes: Buffer): Set<string> {
  const strings = new Set<string>();
  for (const [run] of bytes.toString().matchAll(TEXT_RUN))
    if (/[\p{L}\p{M}]{2}/u.test(run) && strings.add(run).size >= MAX_BINARY_STRINGS) break;
  return strings;
}

/** The distinct strings of a binary file, in the order of the file. */
export function binaryStrings(bytes: Buffer): Set<string> {
  try {
    if (isClassFile(bytes)) return new Set(classFileTexts(bytes).map((text) => JSON.stringify(text).slice(1, -1)));
  } catch (error) {
    // A damaged class is read like any other file.
    if (!(error instanceof TareError)) throw error;
  }
  return bytes.subarray(0, 4).equals(CATALOGUE) ? translatedStrings(bytes) : printableRuns(bytes);
}

/** What each set has that the other lacks. */
export function onlyOnOneSide(sets: Sides<Set<string>>): Sides<string[]> {
  return {
    old: [...sets.old].filter((each) => !sets.new.has(each)),
    new: [...sets.new].filter((each) => !sets.old.has(each)),
  };
}

const REACHES_OUT =
  /[a-z]{2}:\/\/[\w.-]{1,80}|\/(?:bin|etc|tmp|dev|proc)\/\w{1,4}|\/\.(?:ssh|aws|npmrc|env)\b|\b(?:curl|wget|powershell|cmd\.exe)\b/g;
/** A string belongs to the first kind that it matches. Symbols and paths of source files change with every build. */
const KINDS: [pattern: RegExp, rank: number][] = [
  [/^_{1,2}[ZR][A-Z\d]|\.llvm\.\d|\.(?:rs|go|c|cc|cpp|h)\b/, 5],
  [/^[A-Za-z][\w +-]{1,40} v?\d{1,4}\.\d{1,4}\.\d/, 1],
  // Strings that a compiler put end to end differ whenever their order does.
  [/[a-z]{3}[A-Z][a-z]{2,20} |[a-z]{20}/, 4],
  [/[a-z]{2} [a-z]{1,20} [a-z]{2}/, 2],
  [/^[\w.@/-]+$|[a-z]{2} [a-z]{2}/, 3],
];

/**
 * Addresses, paths and commands; then versions, sentences and names; then the rest. An address that is also in `opposite`, the
 * other side's list, only got new neighbours.
 */
export function mostTellingFirst(strings: readonly string[], opposite: readonly string[]): string[] {
  const known = new Set(opposite.flatMap((each) => each.match(REACHES_OUT) ?? []));
  const rankOf = (text: string) => {
    if (text.match(REACHES_OUT)?.some((found) => !known.has(found))) return 0;
    return (/[a-z]{3}|\d\.\d/.test(text) && KINDS.find(([pattern]) => pattern.test(text))?.[1]) || 6;
  };
  const ranks: string[][] = [[], [], [], [], [], [], []];
  for (const each of strings) ranks[rankOf(each)]!.push(each);
  return ranks.flat();
}
