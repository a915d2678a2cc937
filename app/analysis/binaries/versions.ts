import type { EmbeddedVersion } from '../../model/binaries';
import { SIDES, type Sides } from '../../model/report';
import { onlyOnOneSide } from './strings';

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
