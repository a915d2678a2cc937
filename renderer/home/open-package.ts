import { NO_SOURCE, publishedSource } from '../../app/model/published-source';
import type { Sides } from '../../app/model/report';
import { compare } from '../shell/screens';

export interface PackageVersions extends Sides<string | null> {
  ecosystem: string;
  name: string;
  /** Picks among the files of both releases. */
  file?: string | undefined;
}

/** Each side is a version, a range (its lowest published version is taken), or null for nothing. */
export function openPackage(
  { ecosystem, name, file, ...versions }: PackageVersions,
  queueRow: number | null = null,
): void {
  const source = (version: string | null) =>
    version === null ? NO_SOURCE : publishedSource({ ecosystem, name, version, file, lowest: true });
  compare({ old: source(versions.old), new: source(versions.new) }, { queueRow });
}
