import { classFileTexts, isClassFile } from '../../languages/java/class-file';
import type { EmbeddedVersion } from '../../model/binaries';
import { TareError } from '../../model/errors';
import { SIDES, type Sides } from '../../model/report';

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

/** Three numbers, with OpenSSL's letter or a pre-release. A fourth would make it an address or an object identifier. */
const VERSION =
  /(?<![\d.])\d{1,4}\.\d{1,4}\.\d{1,4}(?:[a-z]\b|-(?:alpha|beta|rc|pre|dev)[.\d]{0,4}|-[\d.]{14,16}-[\da-f]{12})?(?!\.?\d)/g;
const NAME_REACH = 160;

/** What a toolchain writes before the version of each dependency: the path of a crate's source, and Go's build list. */
const DEPENDENCIES = [/registry[\\/]src[\\/][^\\/]+[\\/]([\w-]+)-$/, /^(?:dep|=>)\t(\S+)\tv$/];
const BANNERS = [/\b(GCC): \([^()]*\) $/, /\b(go)$/, /(?<![\w+-])([A-Za-z][\w+-]{2,30}?)(?:,? [Vv]ersion:?)?[ /_-]v?$/];
const PROSE = /^(?:version|since|than|from|before|after|until|and|for|the|with|least|requires?|release|section)$/i;
const COMPILER = /^(?:GCC|go|rustc|clang|LLVM|LLD)$/;

interface Stated {
  versions: Set<string>;
  /** Its coming or going says something. Any word can stand before a number, so a mere banner must be on both sides. */
  isDependency: boolean;
}

function statedIn(strings: Set<string>): Map<string, Stated> {
  const stated = new Map<string, Stated>();
  for (const text of strings) {
    if (!/\d\.\d{1,4}\.\d/.test(text)) continue;
    for (const { 0: version, index } of text.matchAll(VERSION)) {
      const before = text.slice(Math.max(0, index - NAME_REACH), index);
      const nameBy = (patterns: RegExp[]) => patterns.map((pattern) => pattern.exec(before)?.[1]).find(Boolean);
      const dependency = nameBy(DEPENDENCIES);
      const name = dependency ?? nameBy(BANNERS);
      // GCC's banner ends with the version of the distribution's build of it.
      if (!name || PROSE.test(name) || (before.includes('GCC: (') && name !== 'GCC')) continue;
      if (!stated.has(name)) stated.set(name, { versions: new Set(), isDependency: false });
      stated.get(name)!.versions.add(version);
      stated.get(name)!.isDependency ||= dependency !== undefined;
    }
  }
  return stated;
}

/** The versions that differ between two binaries' strings: banners first, then the dependencies compiled in. */
export function embeddedVersions(strings: Sides<Set<string>>): EmbeddedVersion[] {
  const stated = { old: statedIn(strings.old), new: statedIn(strings.new) };
  const isDependency = (name: string) => SIDES.some((side) => stated[side].get(name)?.isDependency);
  const changes = [...new Set([...stated.new.keys(), ...stated.old.keys()])].map((name) => {
    const [before, after] = SIDES.map((side) => stated[side].get(name)?.versions ?? new Set<string>());
    return { name, ...onlyOnOneSide({ old: before!, new: after! }) };
  });
  const sidesWithVersions = (change: EmbeddedVersion) => SIDES.filter((side) => change[side].length > 0).length;
  const banners = changes.filter((change) => !isDependency(change.name) && sidesWithVersions(change) === 2);
  // "OpenSSL 3.4.1" and a path through openssl-3.4.1 are one fact.
  const distinct = new Map(
    banners
      .toSorted((a, b) => (a.name < b.name ? 1 : -1))
      .map((change) => [`${change.name.toLowerCase()} ${change.old} ${change.new}`, change]),
  );
  const dependencies = changes.filter((change) => isDependency(change.name) && sidesWithVersions(change) > 0);
  const byName = (a: EmbeddedVersion, b: EmbeddedVersion) =>
    Number(COMPILER.test(a.name)) - Number(COMPILER.test(b.name)) || (a.name < b.name ? -1 : 1);
  return [[...distinct.values()], dependencies].flatMap((list) => list.toSorted(byName));
}
