// Gives every line to read a role, and names the symbols that changed. docs/roles.md has the rules.
import { type Entry, bytesOf } from '../../core/archive/entry';
import { looksBinary, splitLines } from '../../core/diff/lines';
import type { Comparison } from '../../core/comparison';
import { breathe } from '../../core/pacing';
import { languageOf } from '../../languages';
import { inTurn } from '../../languages/lookups';
import type { Run } from '../../model/folds';
import { MAX_DIFF_LINES, MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import { oncePer } from '../../model/once';
import { type Degraded, SIDES, type Sides } from '../../model/report';
import {
  type FileRoles,
  type NewlyLoaded,
  type Placement,
  type RoleLines,
  type RoleRun,
  rankOfRole,
} from '../../model/roles';
import { type Folding, foldingOf } from '../folds';
import { newlyLoadedOf, withLoadingFaults } from '../loading';
import { symbolsOfFile, withMoves, withRunning } from '../symbols/file';
import { readSidesOf } from '../symbols/read-side';
import { type EditedScript, markCopies } from './copies';
import { placementOf } from './files';
import { type LineToRead, linesToRead } from './lines';

export interface Roles {
  /** In the order of the comparison's pairs. Null if the part failed. */
  files: FileRoles[] | null;
  newlyLoaded: (NewlyLoaded & { isChanged: boolean })[];
  degraded: Degraded[];
}

const earlier = <Each extends Placement>(a: Each, b: Each) => (rankOfRole(b.role) < rankOfRole(a.role) ? b : a);

/** A line that is shown in place of folded ones has the first role among their files. */
function standIns({ pairs }: Comparison, { groups }: Folding, placed: Placement[]) {
  const standingFor = placed.map(({ role }, file): Placement => ({
    role,
    reason: `stands for the same edit in ${pairs[file]!.path}`,
  }));
  const byPath = new Map(pairs.map(({ path }, file) => [path, standingFor[file]!]));
  const byGroup = groups.map(({ members }) => members.map(({ file }) => standingFor[file]!).reduce(earlier));
  return ({ builds = [], note, group }: Run): Placement[] => [
    ...builds.map((path) => byPath.get(path)!),
    ...(note === 'example' ? [byGroup[group!]!] : []),
  ];
}

function summarise(lines: Sides<LineToRead[]>, whole: Placement): Omit<FileRoles, 'symbols' | 'scopes'> {
  const counts: RoleLines = {};
  const runs: Sides<RoleRun[]> = { old: [], new: [] };
  let first: Placement | undefined;
  for (const side of SIDES.toReversed()) {
    for (const line of lines[side]) {
      const { index, role } = line;
      const last = runs[side].at(-1);
      if (last?.end === index && last.role === role) last.end++;
      else runs[side].push({ start: index, end: index + 1, role });
      counts[role] = (counts[role] ?? 0) + 1;
      first = first ? earlier(first, line) : line;
    }
  }
  const { role, reason } = !first || first.role === whole.role ? whole : first;
  return { role, reason, lines: counts, ...runs };
}

function lineCountOf(entry: Entry): number {
  const bytes = entry.size > MAX_WHOLE_FILE_BYTES ? null : bytesOf(entry);
  return (bytes && !looksBinary(bytes) && splitLines(bytes, MAX_DIFF_LINES)?.count) || 0;
}

export const rolesOf = oncePer(async (comparison: Comparison): Promise<Roles> => {
  const { pairs } = comparison;
  const placing = inTurn(pairs, async (pair): Promise<Placement> =>
    pair.new ? placementOf(comparison, pair.path) : { role: 'removed', reason: 'the file is gone' },
  );
  const [placed, folding] = await Promise.all([placing, foldingOf(comparison)]);
  const standInsOf = standIns(comparison, folding, placed);
  const files: (EditedScript & ReturnType<typeof symbolsOfFile> & { isScript: boolean })[] = [];
  for (const [file, pair] of pairs.entries()) {
    await breathe();
    const [folds, read] = [folding.files[file]!, await readSidesOf(comparison, pair)];
    const lines = linesToRead(pair, folds, read, (run) => standInsOf(run).reduce(earlier, placed[file]!));
    const isScript = pair.new !== null && languageOf(pair.new)?.family === 'JavaScript';
    // A line's code keeps its file's whole text in memory, and only the search for copies still needs it.
    if (!isScript) for (const side of SIDES) for (const line of lines[side]) line.code = line.bare = '';
    files.push({ path: pair.path, lines, isScript, ...symbolsOfFile(read, folds) });
  }
  await markCopies(files.filter(({ isScript }) => isScript));
  const roles = files.map(({ lines }, file) => summarise(lines, placed[file]!));
  const symbols = withMoves(files);
  return {
    files: roles.map((each, file) => ({
      ...each,
      symbols: withRunning(symbols[file]!, each),
      scopes: files[file]!.scopes,
    })),
    newlyLoaded: (await newlyLoadedOf(comparison)).map(({ path, new: entry, sameBytes }) => ({
      path,
      lines: lineCountOf(entry!),
      isChanged: !sameBytes,
    })),
    degraded: await withLoadingFaults([], comparison, 'roles', {
      manifest: 'the entry points are not known, and code that runs may have another role',
      main: 'code that it loads may have another role than runs',
      sides: ['new'],
    }),
  };
});

export function rolesNotFound(cause: string): Roles {
  return {
    files: null,
    newlyLoaded: [],
    degraded: [{ path: null, stage: 'roles', reason: `Every line is taken to run, and no symbol is named: ${cause}.` }],
  };
}
