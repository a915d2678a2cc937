// What two lockfile entries show by themselves, before anything is fetched.
import { ecosystemOf } from '../ecosystems';
import { strongest } from '../ecosystems/hashes';
import type { Finding, Level } from '../model/insights';
import { plural } from '../model/wording';
import { type Sourced, isSamePlace } from './places';

export const rowFinding = (rule: string, level: Level, message: string): Finding[] => [
  { rule, level, message, side: 'new', path: null, line: null },
];

/** Only hashes of one algorithm say anything about each other. */
function hashFindings(before: Sourced, after: Sourced, expectsHashes: boolean): Finding[] {
  const isOneFile = ecosystemOf(after.ecosystem)?.project?.hasOneFileForVersion;
  const known = new Set(before.hashes.map(({ hex }) => hex));
  const isVouchedFor = (strongest(after.hashes)[0] ? strongest(after.hashes) : after.hashes).some(({ hex }) =>
    known.has(hex),
  );

  if (isOneFile && after.isBesideIndex && before.source.url !== after.source.url && !isVouchedFor)
    return rowFinding(
      'hash-changed',
      'high',
      'The version is the same, but its address is not, and no hash shows that the file is.',
    );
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
  const best = strongest([...before.hashes, ...after.hashes])[0]?.algorithm ?? '';
  // Clients rewrite a file's hash with a stronger algorithm as they learn of one.
  if (
    expectsHashes &&
    shared.length === 0 &&
    known.size > 0 &&
    strongest(after.hashes).length > 0 &&
    !(isOneFile && algorithms.has(best))
  )
    return rowFinding(
      'hash-replaced',
      'medium',
      'The version is the same, and its new hashes, of another algorithm, do not show that its files are.',
    );
  const firstOnly = (side: Sourced, other: Sourced) =>
    shared.map((algorithm) => only(side, other, algorithm)).find((hashes) => hashes.length > 0) ?? [];
  const foreign =
    isOneFile || shared.length === 0 ? [] : after.hashes.filter(({ algorithm }) => !shared.includes(algorithm));
  const [gains, losses] = [[...firstOnly(after, before), ...foreign], firstOnly(before, after)];
  const [gained, lost] = [gains.length, losses.length];
  // Another platform's file is no other hash of the same file.
  const replaced = new Set(losses.map(({ platform }) => platform));
  if (gains.some(({ platform }) => replaced.has(platform)) || (gained && isOneFile))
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

function impostorFindings({ source }: Sourced): Finding[] {
  if (source.kind !== 'registry' || !source.actual) return [];
  const { name, version } = source.actual;
  return rowFinding(
    'other-package',
    'high',
    `Its address is that of ${name} ${version}, which is installed in its place.`,
  );
}

const isRepatched = (before: Sourced | null, after: Sourced) => before?.patch?.text !== after.patch?.text;

function patchFindings(before: Sourced | null, after: Sourced): Finding[] {
  if (!isRepatched(before, after)) return [];
  if (!after.patch) return rowFinding('patch-removed', 'low', `It is no longer patched by ${before!.patch!.path}.`);
  const state = before?.patch ? 'has changed' : 'is new';
  return rowFinding('patch-changed', 'high', `Its patch ${after.patch.path} ${state}.`);
}

/** `expectsHashes` is false where the new lockfile has none at all, or is of another format. */
export function sameVersionFindings(before: Sourced, after: Sourced, expectsHashes: boolean): Finding[] {
  if (impostorFindings(after).length > 0 && before.source.url !== after.source.url)
    return [...impostorFindings(after), ...patchFindings(before, after)];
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
    ...patchFindings(before, after),
  ];
}

export function newVersionFindings(before: Sourced | null, after: Sourced): Finding[] {
  return [...sourceFindings(before, after), ...impostorFindings(after), ...patchFindings(before, after)];
}

function sourceFindings(before: Sourced | null, after: Sourced): Finding[] {
  const { kind, url } = after.source;
  if (after.isBesideIndex && after.hashes.length === 0 && ecosystemOf(after.ecosystem)?.project?.hasOneFileForVersion)
    return rowFinding(
      'unlisted-file',
      'high',
      "Its address lies outside the registry's path, and no hash shows that it is the file that was compared.",
    );
  // A folder is the project's own code, which its own review covers. An archive is not.
  const isUnread =
    kind === 'url' || kind === 'git' || (kind === 'path' && /\.(?:t?gz|tar|whl|zip|jar)(?:$|[#:])/.test(url));
  if (before?.source.kind !== 'registry')
    return isUnread ? rowFinding('outside-registry', 'high', `It comes from ${after.where}, not from a registry.`) : [];
  if (kind === 'bundled' || isSamePlace(before, after)) return [];
  if (kind === 'unpinned') return rowFinding('unpinned', 'low', 'It is no longer pinned to one version.');
  return rowFinding('source-changed', 'high', `Its source changed from ${before.where} to ${after.where}.`);
}

export function newSourceFindings(origin: string): Finding[] {
  return rowFinding('new-source', 'high', `Only the new side names ${origin} as a source of packages.`);
}
