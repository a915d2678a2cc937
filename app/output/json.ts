import { sha256Of } from '../core/archive/entry';
import { type Pair, describePair, diffOf } from '../core/diff/pair';
import type { Comparison } from '../core/comparison';
import { maskFor, maskedData } from '../checks/findings/code/secret-mask';
import { type Snapshot, sha256OfSnapshot, summarise } from '../core/snapshot';
import type { Group, Member, Range, Run } from '../model/folds';
import type {
  LineRange,
  Report,
  ReportEdit,
  ReportFile,
  ReportProject,
  ReportRepeat,
  ReportSide,
} from '../model/json-report';
import type { ProjectImpact } from '../model/project';
import { bySide } from '../model/report';
import { isRunning, roleTotals } from '../model/roles';
import type { ReadFile } from '../checks/read-files';
import type { Result } from '../checks/result';
import { quotedFiles } from './masking';

const reportSide = (snapshot: Snapshot): ReportSide => ({ ...summarise(snapshot), sha256: sha256OfSnapshot(snapshot) });

function lineRanges(runs: Pick<Run, 'start' | 'end'>[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const { start, end } of runs) {
    if (ranges.at(-1)?.[1] === start) ranges.at(-1)![1] = end;
    else ranges.push([start + 1, end]);
  }
  return ranges;
}

const lineRange = (range: Range | null): LineRange | null =>
  range && range[0] < range[1] ? [range[0] + 1, range[1]] : null;

function reportFile({ pair, folds, roles }: ReadFile): ReportFile {
  const where = (test: (run: Run) => boolean) => bySide(folds, (runs) => lineRanges(runs.filter(test)));
  const { added, removed, binary } = diffOf(pair);
  return {
    ...describePair(pair),
    oldSha256: pair.old && sha256Of(pair.old),
    newSha256: pair.new && sha256Of(pair.new),
    added,
    removed,
    binary,
    toRead: where(({ fold }) => fold === null),
    moved: where(({ note }) => note === 'moved'),
    folded: folds.folded,
    role: roles.role,
    roleReason: roles.reason,
    roles: roleTotals([roles]),
    runs: bySide(roles, (runs) => lineRanges(runs.filter(({ role }) => isRunning(role)))),
    symbols: roles.symbols.map(({ running: _, ...symbol }) => ({ ...symbol, ...bySide(symbol, lineRange) })),
  };
}

function reportRepeats({ pairs }: Comparison, groups: Group[], shown: Set<Pair>): ReportRepeat[] {
  const edit = (member: Member): ReportEdit => ({ path: pairs[member.file]!.path, ...bySide(member, lineRange) });
  const edits = (members: Member[]) => members.filter(({ file }) => shown.has(pairs[file]!)).map(edit);
  return groups
    .map(({ rule, sources, members, odd }) => ({
      rule,
      sources,
      example: edit(members[0]!),
      members: edits(members),
      odd: edits(odd),
    }))
    .filter(({ members }) => members.length > 0);
}

function reportProject({ reach, ...impact }: ProjectImpact): ReportProject {
  if (!reach) return { ...impact, reach };
  const { files, ...rest } = reach;
  return { ...impact, reach: { ...rest, routes: files.flatMap(({ routes }) => routes) } };
}

export function reportOf(result: Result): Report {
  const { comparison, pairs, files, allFiles: _, groups, totals, project, source, ...rest } = result;
  const reached = new Map(project?.reach?.files.map((each) => [each.file, each]));
  const reachedIn = ({ id }: ReadFile) => bySide(reached.get(id) ?? { old: [], new: [] }, lineRanges);
  return {
    schema: 1,
    old: reportSide(comparison.old),
    new: reportSide(comparison.new),
    totals,
    files: files.map((file) => ({ ...reportFile(file), ...(project && { reached: reachedIn(file) }) })),
    repeats: reportRepeats(comparison, groups, new Set(pairs)),
    ...rest,
    project: project && reportProject(project),
    source: source && { ...source.check, uncommitted: source.uncommitted },
  };
}

/** A checker's message can quote the user's source. */
const withoutQuotes = (key: string, value: unknown) => (key === 'checkerMessage' ? undefined : value);

/** JSON in which no control, invisible or direction character stands raw. */
export function toJson(value: unknown): string {
  const escape = (character: string) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `${JSON.stringify(value, withoutQuotes, 2).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, escape)}\n`;
}

export async function toMaskedJson(report: object, result: Result): Promise<string> {
  const text = toJson(report);
  const mask = await maskFor(text, quotedFiles(result));
  // Most reports hold no secret, and are too large to be written twice.
  return mask(text) === text ? text : toJson(maskedData(report, mask));
}
