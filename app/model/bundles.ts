import type { Place } from './insights';
import { SIDES, type Sides } from './report';

/**
 * Another package whose code a bundler copied into this one. Each side has its versions: none where the bundle gives
 * the name alone, and null where no file names it.
 */
export interface BundledLibrary extends Place, Sides<string[] | null> {
  name: string;
  /** It came or went, or both sides state versions and those differ. */
  changed: boolean;
}

export function bundledVersions(versions: string[] | null): string {
  return versions === null ? 'absent' : versions.join(', ') || 'version not stated';
}

/** What the list of changed libraries leaves unsaid. */
export function bundleRemarks(libraries: readonly BundledLibrary[]): string[] {
  const silent = SIDES.find((side) => libraries.length > 0 && libraries.every((library) => library[side] === null));
  const unchanged = libraries.filter(({ changed }) => !changed);
  const unstated = unchanged.filter((library) => SIDES.some((side) => library[side]!.length === 0));
  const names = unstated
    .slice(0, 12)
    .map(({ name }) => name)
    .join(', ');
  return [
    silent && `The ${silent} version names no bundled library, but may hold these without saying so.`,
    unstated.length > 0 &&
      `These are bundled without a version, so an upgrade would not show here: ${names}${unstated.length > 12 ? ` and ${unstated.length - 12} more` : ''}.`,
  ].filter((remark) => typeof remark === 'string');
}
