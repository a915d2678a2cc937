// From the definitions that were reached to the running lines that lie in them.
import { moduleOf } from '../../analysis/folds/builds';
import type { ReadFile } from '../../analysis/read-files';
import { isSourcePath } from '../../analysis/roles/files';
import { sourceTextOf } from '../../languages';
import type { Unit } from '../../languages/links';
import { addTo, groupedBy } from '../../model/multimap';
import type { ProjectPlace, ReachedFile, ReachedRun, ReachRoute } from '../../model/project';
import { SIDES, type Side, type Sides } from '../../model/report';
import { isRunning } from '../../model/roles';
import { runAt } from '../../model/runs';
import type { Reached, ReachWalk } from '../../graph/definitions';

const MAX_ROUTE = 12;

/** For each line up to `count`, the innermost unit that holds it. Units that share a line all do. */
function unitsByLine(units: readonly Unit[], count: number): Unit[][] {
  const byLine = Array.from({ length: count }, () => [units[0]!]);
  for (const unit of units.slice(1)) {
    for (let line = unit.start; line < Math.min(unit.end, count); line++) {
      const holders = byLine[line]!;
      const last = holders.at(-1)!;
      const sharesEdge =
        (line === last.start && line === unit.start) || (line === last.end - 1 && line === unit.end - 1);
      if (last.start <= unit.start && last.end >= unit.end && !sharesEdge) holders.pop();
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

/** By a line of a file: the reached unit that it lies in. */
type UnitsOfLines = Map<number, Reached>;

const isScript = ({ pair }: ReadFile) => /\.[cm]?[jt]sx?$/.test(pair.path);
const BUILD_WORDS = /^(?:const|let|var|import|export|exports|from|require|default|as|module|use|strict)$/;
const wordsOf = (line = '') => (line.match(/[\w$]+/g) ?? []).filter((word) => !BUILD_WORDS.test(word));
const textLines = ({ pair }: ReadFile, side: Side) => sourceTextOf(pair[side]!).split('\n');

/** The edits in reached code that are shown in the source, or in another build, in its place. */
class Copies {
  private readonly bySymbol = new Map<string, [module: string, Reached][]>();
  /** Outside any symbol, by module: the words of the lines, each with its unit. */
  private readonly words = new Map<string, Map<string, Reached>>();

  add(file: ReadFile, side: Side, lines: UnitsOfLines): void {
    const module = moduleOf(file.pair.path);
    const text = lines.size > 0 ? textLines(file, side) : [];
    const words = this.words.get(module) ?? this.words.set(module, new Map()).get(module)!;
    for (const [symbol, own] of groupedBy(lines, ([line]) => symbolAt(file, side, line))) {
      if (symbol !== '') addTo(this.bySymbol, symbol, [module, own[0]![1]]);
      else for (const [line, unit] of own) for (const word of wordsOf(text[line])) words.set(word, unit);
    }
  }

  /** A bundle has another name than the files that it was built from, so there the symbol alone must tell. */
  unitOf(module: string, symbol: string, line: string, isBundle: (module: string) => boolean): Reached | undefined {
    if (symbol !== '') return this.bySymbol.get(symbol)?.find(([other]) => other === module || isBundle(other))?.[1];
    const units = wordsOf(line).map((word) => this.words.get(module)?.get(word));
    return units.includes(undefined) ? undefined : units[0];
  }
}

async function reachedOn(side: Side, files: readonly ReadFile[], walk: ReachWalk) {
  const [found, copies] = [new Map<ReadFile, UnitsOfLines>(), new Copies()];
  for (const file of files) {
    const reached = walk.reached.get(file.pair[side]?.path ?? '');
    if (!reached) continue;
    const byLine = unitsByLine((await walk.links(file.pair[side]!.path)).units, file.folds[side].at(-1)?.end ?? 0);
    const withUnits = (lines: number[]): UnitsOfLines =>
      new Map(
        lines.flatMap((line) => {
          const unit = byLine[line]!.find((each) => reached.has(each));
          return unit ? [[line, reached.get(unit)!]] : [];
        }),
      );
    found.set(file, withUnits(runningOn(file, side)));
    const copied = [
      ...file.roles[side].filter(({ role }) => role === 'copies'),
      ...file.folds[side].filter(({ fold }) => fold === 'other-builds'),
    ];
    copies.add(file, side, withUnits(linesOf(copied)));
  }
  const others = files.filter((file) => !found.has(file) && isScript(file) && runningOn(file, side).length > 0);
  const shown = new Set(others.map(({ pair }) => moduleOf(pair.path)));
  const walked = groupedBy(walk.reached, ([path]) => moduleOf(path));
  for (const file of others) {
    const [module, text] = [moduleOf(file.pair.path), textLines(file, side)];
    // Whatever changes in a source, its build runs in its place.
    const builds = isSourcePath(file.pair.path) ? (walked.get(module) ?? []) : [];
    const built = new Map(builds.flatMap(([, units]) => [...units].map(([{ name }, unit]) => [name, unit] as const)));
    const isBundle = (other: string) => !walked.has(module) && !shown.has(other);
    const lines = runningOn(file, side).flatMap((line): [number, Reached][] => {
      const symbol = symbolAt(file, side, line);
      const unit = (symbol !== '' && built.get(symbol)) || copies.unitOf(module, symbol, text[line]!, isBundle);
      return unit ? [[line, unit]] : [];
    });
    found.set(file, new Map(lines));
  }
  return found;
}

export interface ReachedLines {
  files: ReachedFile[];
  /** The units that hold a reached line. */
  changed: Set<Reached>;
}

export async function reachedLines(files: readonly ReadFile[], walks: Sides<ReachWalk>): Promise<ReachedLines> {
  const found = {
    old: await reachedOn('old', files, walks.old),
    new: await reachedOn('new', files, walks.new),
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
