// How much of a change between two sides is present in a release between them.
import { analyse } from '../../checks';
import { allFindingsOf } from '../../checks/insights';
import { failureOfPart } from '../../checks/parts';
import { type Entry, sameBytes } from '../../core/archive/entry';
import { type Pair, diffOf, linesOf } from '../../core/diff/pair';
import { type Comparison, pairSides, withComparison } from '../../core/comparison';
import { closeArchive, readSnapshot } from '../../core/snapshot';
import type { Artifact } from '../../model/artifact';
import { type Change, groupIntoHunks } from '../../model/changes';
import { TareError } from '../../model/errors';
import { SIDES, type Side, type Sides } from '../../model/report';
import { indexFrom, runAt } from '../../model/runs';
import type { TraceSubject } from '../../model/timeline';

/** For each part of the change, such as a line, whether the release has it. The old side has none and the new all. */
export type Presence = {
  isPresent: boolean;
  /** Where the release has the line that the change adds, or still has the one that it removes. */
  spot: { path: string; line: number | null } | null;
}[];

const withoutSpots = (...parts: boolean[]): Presence => parts.map((isPresent) => ({ isPresent, spot: null }));

type InFile = Extract<TraceSubject, { kind: 'hunk' | 'symbol' }>;

const runsOn = (changes: Change[], side: Side) =>
  changes.map((change) => ({ start: change[`${side}Start`], end: change[`${side}End`] }));

function changedLinesOf(pair: Pair, subject: InFile): Sides<number[]> {
  const { changes } = diffOf(pair);
  const lines = linesOf(pair);
  if (!lines) return { old: [], new: [] };
  const hunks = groupIntoHunks(changes, lines.old.count);
  const isAt = (hunk: Change) => subject.kind === 'hunk' && hunk[`${subject.side}End`] >= (subject.line ?? 0);
  const chosen = subject.kind === 'hunk' ? ((hunks.find(isAt) ?? hunks.at(-1))?.changes ?? []) : changes;
  const on = (side: Side) => {
    const [first, end] = subject.kind === 'symbol' ? (subject[side] ?? [0, 0]) : [0, Infinity];
    const all = runsOn(chosen, side)
      .flatMap((run) => Array.from({ length: run.end - run.start }, (_, offset) => run.start + offset))
      .filter((line) => line >= first && line < end);
    // A diff may match a blank line or a bracket with any other.
    const { bytes, starts } = lines[side];
    const worded = all.filter((line) =>
      /[^\s()[\]{},;]/.test(bytes.toString('latin1', starts[line], starts[line + 1])),
    );
    return { all, worded };
  };
  const [before, after] = [on('old'), on('new')];
  const kind = before.worded.length + after.worded.length > 0 ? 'worded' : 'all';
  return { old: before[kind], new: after[kind] };
}

const pairWith = ({ pairs, unchanged }: Comparison, side: Side, entry: Entry | null) =>
  entry ? [...pairs, ...unchanged].find((pair) => pair[side]?.path === entry.path) : undefined;

/** An added line is present once it no longer changes on the way to the new side, and a removed one once it is gone. */
async function presenceOfLines(whole: Comparison, release: Artifact, subject: InFile): Promise<Presence> {
  const pair = whole.pairs.find((each) => each[subject.side]?.path === subject.path);
  if (!pair) throw new TareError('that file is the same in both versions');
  const between = await readSnapshot(release);
  try {
    const around = {
      old: pairWith(pairSides({ old: whole.old, new: between }), 'old', pair.old),
      new: pairWith(pairSides({ old: between, new: whole.new }), 'new', pair.new),
    };
    const lines = changedLinesOf(pair, subject);
    if (lines.old.length + lines.new.length === 0) {
      const own = pair.new ? around.new!.old : around.old!.new;
      const isPresent = pair.new
        ? Boolean(own && sameBytes(own, pair.new) && (!pair.sameBytes || around.new!.status === 'unchanged'))
        : !own;
      return [{ isPresent, spot: own && { path: own.path, line: null } }];
    }
    return SIDES.flatMap((side) => {
      if (lines[side].length === 0) return [];
      const { binary, changes } = diffOf(around[side]!);
      const runs = runsOn(changes, side);
      const other = side === 'old' ? 'new' : 'old';
      return lines[side].map((line) => {
        if (binary || runAt(runs, line)) return { isPresent: side === 'old', spot: null };
        const above = changes[indexFrom(runs, line) - 1];
        const shift = above ? above[`${other}End`] - above[`${side}End`] : 0;
        return { isPresent: side === 'new', spot: { path: around[side]![other]!.path, line: line + shift + 1 } };
      });
    });
  } finally {
    closeArchive(between.archive);
  }
}

/** The first part is a row of the same kind in the same place, and the second the very row. */
async function presenceOfRow(soFar: Comparison, subject: Exclude<TraceSubject, InFile>): Promise<Presence> {
  // A check that failed as a whole would pass for one that found nothing.
  const failure = failureOfPart(await analyse(soFar)(subject.kind === 'api' ? 'api' : 'findings'));
  if (failure !== undefined) throw new TareError(failure);
  if (subject.kind === 'api') {
    const { api } = await analyse(soFar)('api');
    const alike = api.filter(({ symbol, change }) => symbol === subject.symbol && change === subject.change);
    return withoutSpots(
      alike.length > 0,
      alike.some(({ detail }) => detail === subject.detail),
    );
  }
  const { findings } = await allFindingsOf(soFar);
  const ofRule = findings.filter(({ rule }) => rule === subject.rule);
  const isThere = ofRule.some(({ message }) => message === subject.message);
  return withoutSpots(isThere || ofRule.some(({ path }) => path === subject.path), isThere);
}

export function presenceIn(sides: Sides<Artifact>, release: Artifact, subject: TraceSubject): Promise<Presence> {
  return subject.kind === 'hunk' || subject.kind === 'symbol'
    ? withComparison(sides, (whole) => presenceOfLines(whole, release, subject))
    : withComparison({ old: sides.old, new: release }, (soFar) => presenceOfRow(soFar, subject));
}
