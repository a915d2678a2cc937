import { TareError } from '../../model/errors';
import type { Release } from '../../model/releases';
import { plainFile, plainRelease } from '../defaults';
import type { Http } from '../../platform/network/http';

interface Line {
  name: string;
  vers: string;
  cksum: string;
  yanked?: boolean;
  pubtime?: string;
}

function prefixOf(name: string): string {
  if (name.length <= 2) return String(name.length);
  return name.length === 3 ? `3/${name[0]}` : `${name.slice(0, 2)}/${name.slice(2, 4)}`;
}

function downloadAddress(template: string, { name, vers, cksum }: Line): string {
  const markers: Record<string, string> = {
    crate: name,
    version: vers,
    prefix: prefixOf(name),
    lowerprefix: prefixOf(name.toLowerCase()),
    'sha256-checksum': cksum,
  };
  const full = template.includes('{') ? template : `${template.replace(/\/$/, '')}/{crate}/{version}/download`;
  return full.replace(/\{([\w-]+)\}/g, (marker, key: string) => markers[key] ?? marker);
}

export async function listCrate(name: string, address: string, http: Http): Promise<Release[]> {
  const text = (path: string) => http.get(address + path, {}, (response) => response.text());
  const [config, index] = await Promise.all([text('config.json'), text(`${prefixOf(name)}/${name}`)]);
  try {
    const { dl, 'auth-required': needsLogin } = JSON.parse(config) as { dl: string; 'auth-required'?: unknown };
    return index
      .split('\n')
      .filter((line) => line.trim() !== '')
      .map((json) => {
        const line = JSON.parse(json) as Line;
        const hashes = [{ algorithm: 'sha256', hex: line.cksum.toLowerCase() }];
        const file = plainFile(`${line.name}-${line.vers}.crate`, downloadAddress(dl, line), hashes, {
          yanked: line.yanked ? '' : null,
          ...(needsLogin === true && { sharesLogin: true }),
        });
        return plainRelease(line.vers, /^[^+]*-/.test(line.vers), [file], line.pubtime ?? null);
      });
  } catch {
    throw new TareError(`${address} did not answer as a sparse index does; check the address of the registry`);
  }
}
