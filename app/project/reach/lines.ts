// From the definitions that were reached to the running lines that lie in them.
import { moduleOf } from '../../analysis/folds/builds';
import type { ReadFile } from '../../analysis/read-files';
import type { FileLinks, Unit } from '../../languages/links';
import { addTo, groupedBy } from '../../model/multimap';
import type { ProjectPlace, ReachedFile, ReachedRun, ReachRoute } from '../../model/project';
import { SIDES, type Side, type Sides } from '../../model/report';
import { isRunning } from '../../model/roles';
import { runAt } from '../../model/runs';
import type { Reached, ReachWalk } from './walk';

const MAX_ROUTE = 12;

/** For each line up to `count`, the innermost unit that holds it. Units that share a line all do. */
function unitsByLine(units: readonly Unit[], count: number): Unit[][] {
  const byLine = Array.from({ length: count }, () => [units[0]!]);
  for (const unit of units.slice(1)) {
    for (let line = unit.start; line < Math.min(unit.end, count); line++) {
      const holders = byLine[line]!;
      const last = holders.at(-1)!;
      if (last.start < unit.start && last.end > unit.end) holders.pop();
      holders.push(unit);
    }
  }
  return byLine;
}

function linesOf(runs: readonly ReachedRun[]): number[] {
  return runs.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at));
}

function runsOf(lines: readonly number[]): ReachedRun[] {
  const runs: ReachedRun[] = [];
  for (const line of lines) {
    if (runs.at(-1)?.end === line) runs.at(-1)!.end++;
    else runs.push({ start: line, end: line + 1 });
  }
  return runs;
}

const runningOn = ({ roles }: ReadFile, side: Side) => linesOf(roles[side].filter(({ role }) => isRunning(role)));
/** Builds of one file agree on the outer names. */
const symbolAt = ({ roles }: ReadFile, side: Side, line: number) =>
  runAt(roles.scopes[side], line)?.name.split('.', 2).join('.') ?? '';

function routeTo(target: Reached): Pick<ReachRoute, 'from' | 'through'> {
  const through: string[] = [];
  let at: Reached | ProjectPlace = target;
  for (; 'unit' in at; at = at.from) through.push(at.unit.name || at.path);
  const shown =
    through.length > MAX_ROUTE ? [...through.slice(0, MAX_ROUTE / 2), '…', ...through.slice(-MAX_ROUTE / 2)] : through;
  return { from: { path: at.path, line: at.line }, through: shown.toReversed() };
}

/** For each changed file, the reached unit of each of its running lines that has one. */
async function reachedOn(
  side: Side,
  files: readonly ReadFile[],
  walk: ReachWalk,
  linksOf: (file: ReadFile, side: Side) => Promise<FileLinks>,
) {
  const found = new Map<ReadFile, Map<number, Reached>>();
  /** The edits in reached code that are shown in another build, by the symbol that holds them. */
  const copied = new Map<string, [module: string, Reached][]>();
  for (const file of files) {
    const reached = walk.reached.get(file.pair[side]?.path ?? '');
    if (!reached) continue;
    const byLine = unitsByLine((await linksOf(file, side)).units, file.folds[side].at(-1)?.end ?? 0);
    const withUnits = (lines: number[]) =>
      lines.flatMap((line): [number, Reached][] => {
        const unit = byLine[line]!.find((each) => reached.has(each));
        return unit ? [[line, reached.get(unit)!]] : [];
      });
    found.set(file, new Map(withUnits(runningOn(file, side))));
    const copies = [
      ...file.roles[side].filter(({ role }) => role === 'copies'),
      ...file.folds[side].filter(({ fold }) => fold === 'other-builds'),
    ];
    const bySymbol = new Map(withUnits(linesOf(copies)).map(([line, unit]) => [symbolAt(file, side, line), unit]));
    for (const [symbol, unit] of bySymbol) addTo(copied, symbol, [moduleOf(file.pair.path), unit]);
  }
  const walked = new Set([...found.keys()].map(({ pair }) => moduleOf(pair.path)));
  const sources = new Set(
    files.filter((each) => !found.has(each) && runningOn(each, side).length > 0).map(({ pair }) => moduleOf(pair.path)),
  );
  for (const file of copied.size > 0 ? files.filter((each) => !found.has(each)) : []) {
    const module = moduleOf(file.pair.path);
    const lines = runningOn(file, side).flatMap((line): [number, Reached][] => {
      const symbol = symbolAt(file, side, line);
      // What a bundle was built from has another name than the bundle, so the symbol alone must tell.
      const copy = copied
        .get(symbol)
        ?.find(([other]) => other === module || (!walked.has(module) && /\w\w\w/.test(symbol) && !sources.has(other)));
      return copy ? [[line, copy[1]]] : [];
    });
    if (lines.length > 0) found.set(file, new Map(lines));
  }
  return found;
}

export interface ReachedLines {
  files: ReachedFile[];
  /** The units that hold a reached line. */
  changed: Set<Reached>;
}

export async function reachedLines(
  files: readonly ReadFile[],
  walks: Sides<ReachWalk>,
  linksOf: (file: ReadFile, side: Side) => Promise<FileLinks>,
): Promise<ReachedLines> {
  const found = {
    old: await reachedOn('old', files, walks.old, linksOf),
    new: await reachedOn('new', files, walks.new, linksOf),
  };
  const changed = new Set<Reached>();
  const reached = files.flatMap((file): ReachedFile[] => {
    const lines = SIDES.toReversed().flatMap((side) =>
      [...(found[side].get(file) ?? [])].map(([line, unit]) => ({ side, line, unit })),
    );
    if (lines.length === 0) return [];
    for (const { unit } of lines) changed.add(unit);
    const routes = [...groupedBy(lines, ({ unit }) => unit.unit.name).values()].map(([first, ...others]) => ({
      ...routeTo(first!.unit),
      to: { side: first!.side, path: file.pair[first!.side]!.path, line: first!.line + 1 },
      lines: others.length + 1,
    }));
    const runsOn = (side: Side) => runsOf([...(found[side].get(file)?.keys() ?? [])]);
    return [{ file: file.id, lines: lines.length, old: runsOn('old'), new: runsOn('new'), routes }];
  });
  return { files: reached.toSorted((a, b) => b.lines - a.lines), changed };
}
