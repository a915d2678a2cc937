import { NO_SOURCE, publishedSource } from '../../app/model/published-source';
import type { Sides } from '../../app/model/report';
import { compare } from '../shell/screens';

export interface PackageVersions extends Sides<string | null> {
  ecosystem: string;
  name: string;
  /** Picks among the files of both releases. */
  file?: string | undefined;
}

/** Each side is a version, a range, or null for nothing. A range gives its lowest version, but for an added package the one that would be installed. */
export function openPackage(
  { ecosystem, name, file, ...versions }: PackageVersions,
  queueRow: number | null = null,
): void {
  const source = (version: string | null) =>
    version === null ? NO_SOURCE : publishedSource({ ecosystem, name, version, file, lowest: versions.old !== null });
  compare({ old: source(versions.old), new: source(versions.new) }, { queueRow });
}
