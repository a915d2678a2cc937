import type { Release } from '../../model/releases';
import { readText } from '../../network/config-file';
import { plainFile, plainRelease } from '../defaults';
import type { Http } from '../../network/http';
import { parseGoSum } from './go-mod';

const VERSION = /^v\d+\.\d+\.\d+[\w.+-]*$/;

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

export async function listModule(name: string, address: string, http: Http): Promise<Release[]> {
  const list = await http.get(`${address}${escaped(name)}/@v/list`, {}, (response) => response.text());
  const tagged = releasesOf(
    name,
    address,
    list.split('\n').map((line) => line.trim().split(/\s/)[0]!),
  );
  return tagged.length > 0 ? tagged : describe(name, address, '@latest', http);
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
