import { setImmediate } from 'node:timers/promises';
import { releaseStore, wholeOf } from '../../core/archive/byte-store';
import { digestOf, sha256Of } from '../../core/archive/entry';
import { openFile } from '../../core/archive/file';
import { readArchive } from '../../core/archive/open';
import type { Release } from '../../model/releases';
import { readText } from '../../platform/network/config-file';
import { isMissing } from '../../platform/network/failure';
import type { Http } from '../../platform/network/http';
import { plainFile, plainRelease } from '../defaults';
import { SEMVER } from '../versions';
import { parseGoMod, parseGoSum } from './go-mod';

const VERSION = /^v\d+\.\d+\.\d[\w.+-]*$/;

/** A proxy may serve from a file system that ignores case. */
const escaped = (text: string) => text.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);

/** A proxy publishes no hashes. Those of the project in this folder stand in for them. */
function releasesOf(name: string, address: string, versions: string[], published: string | null = null): Release[] {
  const sums = parseGoSum(readText('go.sum') ?? '');
  return versions
    .filter((version) => VERSION.test(version))
    .map((version) => {
      const hash = sums.get(`${name} ${version}`);
      const file = plainFile(
        `${name.split('/').at(-1)}@${version}.zip`,
        `${address}${escaped(`${name}/@v/${version}`)}.zip`,
        hash ? [hash] : [],
      );
      return plainRelease(version, /^[^+]*-/.test(version), [file], published);
    });
}

async function describe(name: string, address: string, path: string, http: Http): Promise<Release[]> {
  const info = await http.get(
    address + escaped(`${name}/${path}`),
    {},
    (response) => response.json() as Promise<{ Version?: string; Time?: string }>,
  );
  return releasesOf(name, address, [String(info.Version)], typeof info.Time === 'string' ? info.Time : null);
}

/** Of `retract v1.0.0` and `retract [v1.0.0, v1.2.0]`: the reason, for each retracted one of `versions`, which are in order. */
function retractions(goMod: string, versions: string[]): Map<string, string> {
  const ranges = parseGoMod(goMod)
    .filter(({ verb }) => verb === 'retract')
    .flatMap(({ words, comment }) => {
      const [low, high = low] = words.join(' ').match(/v[\w.+-]+/g) ?? [];
      return low && high ? [{ low, high, comment }] : [];
    })
    .toSorted((a, b) => SEMVER.compareVersions(b.low, a.low));
  const reasons = new Map<string, string>();
  for (const version of versions) {
    while (ranges.length > 0 && SEMVER.compareVersions(ranges.at(-1)!.high, version) < 0) ranges.pop();
    const range = ranges.at(-1);
    if (range && SEMVER.compareVersions(range.low, version) <= 0) reasons.set(version, range.comment);
  }
  return reasons;
}

/**
 * As `go get @latest` does: the newest go.mod says which versions are retracted, and once a module has a go.mod of
 * its own, its `+incompatible` versions no longer count.
 */
async function withStanding(name: string, address: string, listed: Release[], http: Http): Promise<Release[]> {
  const all = listed.toSorted((a, b) => SEMVER.compareVersions(a.version, b.version));
  const newest = (releases: Release[]) => releases.findLast(({ prerelease }) => !prerelease) ?? releases.at(-1);
  const compatible = all.filter(({ version }) => !version.endsWith('+incompatible'));
  if (compatible.length === 0) return all;
  const goMod = await http
    .get(`${address}${escaped(`${name}/@v/${newest(compatible)!.version}`)}.mod`, {}, (response) => response.text())
    .catch((error: unknown) => (isMissing(error) ? '' : Promise.reject(error)));
  const reasons = retractions(
    goMod,
    all.map(({ version }) => version),
  );
  // For a version without a go.mod, a proxy makes up this one.
  const counted = goMod === `module ${name}\n` ? all : compatible;
  const latest = newest(counted.filter(({ version }) => !reasons.has(version)));
  return all.map((release) => ({
    ...release,
    tags: release === latest ? ['latest'] : [],
    files: release.files.map((file) => ({ ...file, yanked: reasons.get(release.version) ?? null })),
  }));
}

export async function listModule(name: string, address: string, http: Http): Promise<Release[]> {
  const list = await http.get(`${address}${escaped(name)}/@v/list`, {}, (response) => response.text());
  const tagged = releasesOf(
    name,
    address,
    list.split('\n').map((line) => line.trim().split(/\s/)[0]!),
  );
  return tagged.length > 0 ? withStanding(name, address, tagged, http) : describe(name, address, '@latest', http);
}

/** The list leaves out pseudo-versions, which name a commit. */
export async function moduleRelease(
  name: string,
  address: string,
  version: string,
  http: Http,
): Promise<Release | undefined> {
  const spelt = version.replace(/^(?=\d)/, 'v');
  return VERSION.test(spelt) ? (await describe(name, address, `@v/${spelt}.info`, http))[0] : undefined;
}

/** Go's `h1:` hash, in hexadecimal: a SHA-256 over the sorted list of a zip's files and their hashes. */
export async function hashModuleZip(path: string): Promise<string> {
  const stores = [openFile(path)];
  try {
    const archive = await readArchive(wholeOf(stores[0]!));
    stores.push(...archive.stores);
    const rows: Buffer[] = [];
    for (const entry of archive.entries.toSorted((a, b) => Buffer.from(a.path).compare(Buffer.from(b.path)))) {
      await setImmediate();
      rows.push(Buffer.from(`${sha256Of(entry)}  ${entry.path}\n`));
    }
    return digestOf(rows);
  } finally {
    stores.forEach(releaseStore);
  }
}
