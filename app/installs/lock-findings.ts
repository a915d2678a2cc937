// What two lockfile entries show by themselves, before anything is fetched.
import { ecosystemOf } from '../ecosystems';
import type { Finding, Level } from '../model/insights';
import { plural } from '../model/wording';
import { type Sourced, isSamePlace } from './places';

export const rowFinding = (rule: string, level: Level, message: string): Finding[] => [
  { rule, level, message, side: 'new', path: null, line: null },
];

/** Only hashes of one algorithm say anything about each other. */
function hashFindings(before: Sourced, after: Sourced, expectsHashes: boolean): Finding[] {
  if (expectsHashes && after.isConfigured && before.hashes.length > 0 && after.hashes.length === 0)
    return rowFinding(
      'hash-removed',
      'medium',
      'The version is the same, but its hash is gone, so an install no longer checks it.',
    );
  const only = (side: Sourced, other: Sourced, algorithm: string) => {
    const others = new Set(other.hashes.map(({ hex }) => hex));
    return side.hashes.filter((hash) => hash.algorithm === algorithm && !others.has(hash.hex));
  };
  const algorithms = new Set(after.hashes.map(({ algorithm }) => algorithm));
  const shared = [...new Set(before.hashes.map(({ algorithm }) => algorithm))].filter((each) => algorithms.has(each));
  const firstOnly = (side: Sourced, other: Sourced) =>
    shared.map((algorithm) => only(side, other, algorithm)).find((hashes) => hashes.length > 0) ?? [];
  const [gains, losses] = [firstOnly(after, before), firstOnly(before, after)];
  const [gained, lost] = [gains.length, losses.length];
  // Another platform's file is no other hash of the same file.
  const replaced = new Set(losses.map(({ platform }) => platform));
  if (
    gains.some(({ platform }) => replaced.has(platform)) ||
    (gained && ecosystemOf(after.ecosystem)?.project?.hasOneFileForVersion)
  )
    return rowFinding(
      'hash-changed',
      'high',
      'The version is the same, but its hash is not: other bytes would be installed.',
    );
  if (gained && lost)
    return rowFinding(
      'files-added',
      'low',
      `The lockfile allows ${plural(gained, 'file')} of this version for another platform than before.`,
    );
  if (gained)
    return rowFinding('files-added', 'low', `The lockfile allows ${plural(gained, 'more file')} of this version.`);
  return lost
    ? rowFinding('files-removed', 'low', `The lockfile no longer lists ${plural(lost, 'file')} of this version.`)
    : [];
}

/** `expectsHashes` is false where the new lockfile has none at all, or is of another format. */
export function sameVersionFindings(before: Sourced, after: Sourced, expectsHashes: boolean): Finding[] {
  const to = before.where === after.where ? 'another address there' : after.where;
  return [
    ...(isSamePlace(before, after)
      ? []
      : rowFinding(
          'source-changed',
          'high',
          `The version is the same, but its source changed from ${before.where} to ${to}.`,
        )),
    ...hashFindings(before, after, expectsHashes),
  ];
}

export function newVersionFindings(before: Sourced | null, after: Sourced): Finding[] {
  const { kind } = after.source;
  if (!before)
    return kind === 'url'
      ? rowFinding('outside-registry', 'medium', `It comes from ${after.where}, not from a registry.`)
      : [];
  if (before.source.kind !== 'registry' || kind === 'bundled' || isSamePlace(before, after)) return [];
  if (kind === 'unpinned') return rowFinding('unpinned', 'low', 'It is no longer pinned to one version.');
  return rowFinding('source-changed', 'high', `Its source changed from ${before.where} to ${after.where}.`);
}

export function newSourceFindings(origin: string): Finding[] {
  return rowFinding('new-source', 'high', `Only the new side names ${origin} as a source of packages.`);
}
