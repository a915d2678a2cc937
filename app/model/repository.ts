// A package, held against a commit of its repository.
import type { Role } from './roles';
import { formatCount, plural } from './wording';

/** What a package and its registry say of its origin. The publisher wrote all of it. */
export interface SourceClaims {
  name: string | null;
  version: string | null;
  address: string | null;
  /** `where` ends "It is recorded in …". */
  recorded: { commit: string; where: string } | null;
  tag: string | null;
  /** The package's folder in the repository. */
  folder: string | null;
  /** The page with its release notes. */
  changelog?: string | undefined;
}

export interface FoundCommit {
  /** The folder or address that the user gave. */
  repository: string;
  commit: string;
  foundBy: 'ref' | 'record' | 'tag';
  /** The ref, the place of the record, or the tag. */
  foundIn: string;
  /** A tag or branch that holds the commit, such as `refs/tags/v1.0.0`. Null if none is known. */
  heldBy: string | null;
  notes: string[];
}

export interface SourceFile {
  path: string;
  /** From the repository's root. */
  sourcePath: string | null;
  status: 'same' | 'differs' | 'package-only';
  /** Why a file that is not the same is no real difference. */
  explained: 'line-endings' | 'packing-tool' | null;
  remark: string | null;
  /** For a real difference. */
  role: Role | null;
}

export interface SourceCheck extends FoundCommit {
  name: string | null;
  version: string | null;
  /** The package's folder in the repository, with its slash. Empty for the root. */
  folder: string;
  /** Real differences come first, in the order of their roles. */
  files: SourceFile[];
  /** Files in that folder which the package does not ship. */
  notShipped: number;
}

/** Changed running lines of a comparison's new side that the commit lacks. Lines count from 1, and include the last. */
export interface UncommittedLines {
  path: string;
  /** None for a file that is compared as bytes. */
  lines: [first: number, last: number][];
}

/** A comparison's new side, held against its commit. */
export interface SourceOfComparison {
  check: SourceCheck;
  uncommitted: UncommittedLines[];
}

export const isRealDifference = ({ status, explained }: SourceFile) => status !== 'same' && explained === null;

export const shortCommit = (commit: string) => commit.slice(0, 10);

export function sourceSentence({ files, commit }: SourceCheck): string {
  const count = (status: SourceFile['status']) =>
    files.filter((file) => isRealDifference(file) && file.status === status).length;
  const [differing, only] = [count('differs'), count('package-only')];
  const faults = [
    ...(differing > 0
      ? [`${plural(differing, 'file differs', 'files differ')} from commit ${shortCommit(commit)}`]
      : []),
    ...(only > 0 ? [`${plural(only, 'file is', 'files are')} only in the package`] : []),
  ];
  if (faults.length > 0) return `${faults.join(', and ')}.`;
  const endings = files.some(({ explained }) => explained === 'line-endings') ? ', apart from line endings' : '';
  return `The package matches commit ${shortCommit(commit)}${endings}.`;
}

export function sourceCounts({ files, notShipped }: SourceCheck): string {
  const counted = (isCounted: (file: SourceFile) => boolean, one: string, many: string) => {
    const { length } = files.filter(isCounted);
    return length > 0 ? [`${formatCount(length)} ${length === 1 ? one : many}.`] : [];
  };
  return [
    `It ships ${plural(files.length, 'file')}.`,
    ...counted(({ status }) => status === 'same', 'is the same', 'are the same'),
    ...counted(
      ({ explained }) => explained === 'line-endings',
      'differs only in its line endings',
      'differ only in their line endings',
    ),
    ...counted(
      ({ explained }) => explained === 'packing-tool',
      'is written by the packing tool',
      'are written by the packing tool',
    ),
    ...(notShipped > 0
      ? [`${plural(notShipped, 'file of the commit is', 'files of the commit are')} not shipped.`]
      : []),
  ].join(' ');
}

/** How the commit was found, and what that is worth. */
export function commitSentences(check: SourceCheck): string[] {
  const { foundBy, foundIn, heldBy, folder, files, notes } = check;
  const found = {
    ref: `You named the commit as ${foundIn}.`,
    record: `The commit is recorded in ${foundIn}. The publisher chose it.`,
    tag: `The commit is that of the tag ${foundIn}. The publisher chose it.`,
  }[foundBy];
  const holder = heldBy?.replace(/^refs\/tags\//, 'tag ').replace(/^refs\/(?:heads|remotes)\//, 'branch ');
  const held = holder
    ? `The ${holder} holds it.`
    : "No tag or branch of the repository is known to hold it, and a host may serve a fork's commit.";
  const hasUnknown = files.some((file) => isRealDifference(file) && file.status === 'package-only');
  return [
    holder === `tag ${foundIn}` ? found : `${found} ${held}`,
    ...(folder === '' ? [] : [`The package's folder is ${folder}.`]),
    ...notes,
    ...(hasUnknown ? ['Tare builds nothing, so build output is only in the package, and is not verified.'] : []),
  ];
}

export function sourceStatusText({ status, explained }: SourceFile): string {
  if (explained !== null) return explained === 'line-endings' ? 'line endings' : 'packing tool';
  return status === 'package-only' ? 'only in the package' : status;
}

export function uncommittedSentence(files: readonly UncommittedLines[], commit: string): string {
  const lines = files.flatMap((file) => file.lines).reduce((sum, [first, last]) => sum + last - first + 1, 0);
  const binaries = files.filter((file) => file.lines.length === 0).length;
  if (files.length === 0) return `Commit ${shortCommit(commit)} has every running line that is left to read.`;
  const what = [
    ...(lines > 0 ? [plural(lines, 'changed running line')] : []),
    ...(binaries > 0 ? [plural(binaries, 'changed binary', 'changed binaries')] : []),
  ];
  return `${what.join(' and ')} ${lines + binaries === 1 ? 'is' : 'are'} not in commit ${shortCommit(commit)}.`;
}
