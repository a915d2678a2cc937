import { PackageURL, UrlConverter } from '@socketregistry/packageurl-js';
import type { Hash, Release, ReleaseFile } from '../model/releases';
import type { Index } from '../platform/network/setup';

/** Where a package would be downloaded from with no configuration at all. */
export function defaultDownload(purl: string): URL {
  return new URL(UrlConverter.toDownloadUrl(PackageURL.fromString(purl))!.url);
}

export function configuredIndex(url: string, reason: string, publicIndex: URL): Index {
  return { url, reason, isPublic: URL.parse(url)?.host === publicIndex.host };
}

/** A file of which the registry says no more than this. */
export function plainFile(name: string, url: string, hashes: Hash[], rest: Partial<ReleaseFile> = {}): ReleaseFile {
  return { name, url, hashes, size: null, variant: null, yanked: null, publisher: null, provenance: null, ...rest };
}

export function plainRelease(
  version: string,
  prerelease: boolean,
  files: ReleaseFile[],
  published: string | null = null,
): Release {
  return { version, prerelease, files, published, deprecated: null, tags: [] };
}
