import pacote from 'pacote';
import * as z from 'zod';
import { TareError } from '../../model/errors';
import { shortened } from '../../model/shortened';
import { groupedBy } from '../../model/multimap';
import type { Release } from '../../model/releases';
import { parseHashes } from '../hashes';
import { entriesOf, tableIn, textIn } from '../manifest';
import type { Http } from '../../platform/network/http';
import { PUBLIC_REGISTRY } from './npmrc';
import { SEMVER } from '../versions';

/** For the whole listing. A silent connection is ended much sooner, by its agent. */
const TRANSFER_MS = 10 * 60_000;
const REGISTRY_ONLY = { allowGit: 'none', allowDirectory: 'none', allowFile: 'none', allowRemote: 'none' };
const MANIFEST_FIELDS = ['name', 'version', 'scripts', 'dependencies', 'optionalDependencies', 'bin', 'gitHead'];

const text = z.string().nullable().catch(null);
const texts = z.record(z.string(), text).catch({});
const versionSchema = z.looseObject({
  deprecated: z.union([z.string(), z.boolean()]).catch(false),
  _npmUser: z
    .object({ name: text, trustedPublisher: z.object({ id: text }).nullable().catch(null) })
    .catch({ name: null, trustedPublisher: null }),
  dist: z.looseObject({ tarball: z.string(), integrity: text, shasum: text }),
});
const packumentSchema = z.object({
  name: z.string(),
  versions: z.record(z.string(), versionSchema.nullable().catch(null)).default({}),
  'dist-tags': texts,
  time: texts,
});

/** A mirror may pass on the public registry's addresses. As npm does, ask the mirror, under its own path. */
function tarballUrl(tarball: string, address: string): string {
  if (!URL.canParse(tarball, address)) return '';
  const url = new URL(tarball, address);
  return url.host === PUBLIC_REGISTRY.host ? address + url.pathname.slice(1) : url.href;
}

/** The registry refuses a workflow's release unless this is the workflow's own repository. */
function repositoryOf(stated: unknown): string {
  const address = textIn(stated) ?? textIn(tableIn(stated).url) ?? '';
  const parts = address
    .split(/[#?]/)[0]!
    .replace(/\.git\/?$|\/tree\/.*/, '')
    .split(/[/:]/)
    .filter(Boolean);
  return shortened(parts.slice(-2).join('/').toLowerCase());
}

export async function listPackument(name: string, address: string, http: Http): Promise<Release[]> {
  const answer = await http.through(address, (transport) => {
    const options = { ...transport, ...REGISTRY_ONLY, registry: address, fullMetadata: true, timeout: TRANSFER_MS };
    // Without a range, a name that ends in .tgz would be taken for a file.
    return pacote.packument(`${name}@*`, options as unknown as pacote.Options);
  });
  const packument = packumentSchema.safeParse(answer).data;
  if (!packument) throw new TareError(`${address} did not answer as an npm registry does; check its address`);
  const tags = groupedBy(Object.entries(packument['dist-tags']), ([, version]) => version);

  return Object.entries(packument.versions).flatMap(([version, manifest]): Release[] => {
    if (!manifest) return [];
    const { dist, deprecated, _npmUser } = manifest;
    const file = {
      name: `${name.replace('@', '').replace('/', '-')}-${version}.tgz`,
      variant: null,
      url: tarballUrl(dist.tarball, address),
      hashes: parseHashes(`${dist.integrity ?? ''} ${dist.shasum ? `sha1:${dist.shasum}` : ''}`),
      size: null,
      yanked: null,
      publisher: _npmUser.name,
      ...(_npmUser.trustedPublisher && {
        trustedPublisher: `${_npmUser.trustedPublisher.id} ${repositoryOf(manifest.repository)}`.trim(),
      }),
      // A registry that passes on signatures would pass on attestations too. With neither, nothing is known.
      provenance: dist.attestations ? true : dist.signatures ? false : null,
    };
    return [
      {
        version,
        published: packument.time[version] ?? null,
        prerelease: SEMVER.isPrerelease(version),
        tags: (tags.get(version) ?? []).map(([tag]) => tag),
        deprecated: deprecated === true ? '' : deprecated || null,
        manifest: Object.fromEntries(
          MANIFEST_FIELDS.filter((key) => key in manifest).map((key) => [key, manifest[key]]),
        ),
        files: [file],
        peers: Object.fromEntries(entriesOf(manifest.peerDependencies).map(([peer, range]) => [peer, String(range)])),
      },
    ];
  });
}
