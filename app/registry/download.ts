import type { Artifact, Origin } from '../model/artifact';
import { TareError } from '../model/errors';
import { MAX_UNPACKED_BYTES } from '../model/limits';
import { versionLabel } from '../model/origin-wording';
import type { Hash, Release, ReleaseFile } from '../model/releases';
import { formatBytes } from '../model/wording';
import { cachePath, isSound, putContent } from '../platform/store/cache';
import { recordCachedFile } from '../platform/store/cached-releases';
import { hold, release as letGo } from '../platform/store/pins';
import { type Options, type Package, cachedFiles, connect } from './catalogue';
import { checkHashes } from './check-hashes';
import { addressOf, storedAddress } from '../platform/network/address';
import type { Response } from '../platform/network/http';

/** One file of one release. */
export interface ChosenFile {
  pkg: Package;
  address: string;
  release: Release;
  file: ReleaseFile;
  /** From a lockfile or from history. */
  expected: Hash[];
}

function artifactOf(
  { pkg, address, release, file, expected }: ChosenFile,
  sha256: string,
  matched: Hash | null,
): Artifact {
  const listed = new Set(release.files.flatMap(({ hashes }) => hashes.map(({ hex }) => hex)));
  const unlisted = expected.some(({ hex }) => listed.has(hex))
    ? expected.filter(({ hex }) => !listed.has(hex)).length
    : 0;
  const builtFor = pkg.registry.variants?.platforms;
  const platforms = builtFor && [...new Set(release.files.flatMap(({ variant }) => builtFor(variant ?? '')))];
  const origin: Origin = {
    ecosystem: pkg.ecosystem.id,
    name: pkg.name,
    version: release.version,
    registry: storedAddress(address),
    file: file.name,
    variant: file.variant,
    digest: matched ? `${matched.algorithm}:${matched.hex}` : `sha256:${sha256}`,
    verified: matched !== null,
    published: release.published,
    yanked: file.yanked,
    deprecated: release.deprecated,
    publisher: file.publisher,
    ...(file.trustedPublisher && { trustedPublisher: file.trustedPublisher }),
    provenance: file.provenance,
    ...(release.manifest && { manifest: release.manifest }),
  };
  return {
    path: cachePath('content', sha256),
    label: `${pkg.name} ${versionLabel(origin)}`,
    cached: sha256,
    origin,
    ...(unlisted > 0 && { unlisted }),
    ...(platforms && { platforms }),
    ...(release.files.every(({ name }) => name.endsWith('.whl')) && { isWheelsOnly: true }),
  };
}

/** Null when the cache has no sound copy of what the registry publishes. The result is held. */
export async function fromCache(choice: ChosenFile): Promise<Artifact | null> {
  const { sha256 } =
    cachedFiles(choice.pkg, choice.release.version).find(
      ({ registry, release, file }) =>
        registry === storedAddress(choice.address) &&
        release.version === choice.release.version &&
        file === choice.file.name,
    ) ?? {};
  if (!sha256) return null;
  const path = cachePath('content', sha256);
  hold(sha256);
  try {
    if (!(await isSound(sha256))) throw new TareError('it is damaged');
    await checkHashes(path, sha256, choice.expected, 'expected', choice.pkg.registry);
    return artifactOf(
      choice,
      sha256,
      await checkHashes(path, sha256, choice.file.hashes, 'published', choice.pkg.registry),
    );
  } catch {
    letGo(sha256);
    return null;
  }
}

async function* bodyOf(
  response: Response,
  file: ReleaseFile,
  { onProgress, maxBytes = MAX_UNPACKED_BYTES }: Options,
): AsyncGenerator<Buffer> {
  const total = Number(response.headers.get('content-length')) || file.size;
  let done = 0;
  for await (const chunk of response.body as AsyncIterable<Buffer>) {
    done += chunk.length;
    if (Math.max(done, total ?? 0) > maxBytes)
      throw new TareError(`it is larger than the limit of ${formatBytes(maxBytes)}`);
    onProgress?.({ label: `Downloading ${file.name}`, unit: 'bytes', done, total });
    yield chunk;
  }
}

/** A registry that holds the token already may ask for it where it keeps its files, but not in the clear. */
function withLoginFor({ pkg, address, file }: ChosenFile): Package {
  const [index, url] = [pkg.setup.indexes.find((each) => addressOf(each) === address), URL.parse(file.url)];
  if (!index || !url || (url.protocol !== 'https:' && address.startsWith('https:'))) return pkg;
  return { ...pkg, setup: { ...pkg.setup, indexes: [...pkg.setup.indexes, { ...index, url: url.origin }] } };
}

/** Nothing enters the cache before its hashes are checked. The result is held. */
export async function download(choice: ChosenFile, options: Options): Promise<Artifact> {
  const { pkg, address, release, file } = choice;
  const http = await connect(file.sharesLogin ? withLoginFor(choice) : pkg, options);
  let matched: Hash | null = null;
  let held: string | undefined;
  try {
    const sha256 = await http.get(file.url, { raw: true }, (response) =>
      putContent(bodyOf(response, file, options), async (path, digest) => {
        matched = await checkHashes(path, digest, file.hashes, 'published', choice.pkg.registry);
        await checkHashes(path, digest, choice.expected, 'expected', choice.pkg.registry);
        hold((held = digest));
      }),
    );
    recordCachedFile(pkg.ecosystem.id, pkg.name, { registry: address, release, file: file.name, sha256 });
    return artifactOf(choice, sha256, matched);
  } catch (error) {
    if (held) letGo(held);
    throw error;
  }
}
