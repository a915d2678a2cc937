import { TareError } from '../../model/errors';
import type { Release } from '../../model/releases';
import { plainFile, plainRelease } from '../defaults';
import type { Http } from '../../platform/network/http';

export async function listGem(name: string, address: string, http: Http): Promise<Release[]> {
  const [, rows] = (await http.get(`${address}info/${name}`, {}, (response) => response.text())).split(/^---\s*$/m);
  if (rows === undefined)
    throw new TareError(`${address} did not answer as a compact index does; check the address of the registry`);
  const releases = new Map<string, Release>();
  // Each row is `VERSION[-PLATFORM] DEPENDENCIES|FACTS`.
  for (const [, full, version = '', platform = 'ruby', facts = ''] of rows.matchAll(
    /^(([\w.]+)(?:-([\w.-]+))?) [^|\n]*\|?(.*)/gm,
  )) {
    const hex = /\bchecksum:([\da-f]{64})/.exec(facts)?.[1];
    const file = `${name}-${full}.gem`;
    const release =
      releases.get(version) ??
      plainRelease(version, /[a-z]/i.test(version), [], /\bcreated_at:([^,]+)/.exec(facts)?.[1] ?? null);
    release.files.push(
      plainFile(file, `${address}gems/${file}`, hex ? [{ algorithm: 'sha256', hex }] : [], {
        variant: `${platform}.gem`,
      }),
    );
    releases.set(version, release);
  }
  return [...releases.values()];
}
