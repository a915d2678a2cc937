// Which of the running lines a project's uses can reach, and so whether the code behind a use changed.
import { moduleOf } from '../../folds/builds';
import type { ReadFile } from '../../read-files';
import { isSourcePath } from '../../roles/files';
import type { Comparison } from '../../../core/comparison';
import { factsOf } from '../../../facts';
import { isRead } from '../../../facts/model';
import { filesOf } from '../../../graph';
import { ReachWalk, type Reached } from '../../../graph/definitions';
import { languageOf, sourceTextOf } from '../../../languages';
import { type FileLinks, Unit } from '../../../languages/links';
import type { LoadingRules } from '../../../languages/loading';
import { addTo, groupedBy } from '../../../model/multimap';
import type { DynamicLoad, ProjectPlace, Reach, ReachRoute, ReachedFile, ReachedRun } from '../../../model/project';
import { SIDES, type Side, type Sides } from '../../../model/report';
import { isRunning, runningLines } from '../../../model/roles';
import { runAt } from '../../../model/runs';
import type { Touch, Touches } from '../touches';
import type { JudgedUse } from '../uses';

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

/** `changed` has the units that hold a reached line. */
async function reachedLines(files: readonly ReadFile[], walks: Sides<ReachWalk>) {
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

export interface Reaching {
  reach: Reach;
  /** The package's files that were reached, and could not be read. Each counts as reached as a whole. */
  unread: string[];
  /** For each unit that names changed code, at any distance: the name of that code. */
  leadsToChange: Map<Reached, string>;
}

const placeOf = ({ path, access }: Touch): ProjectPlace => ({ path, line: access.line });

async function enterAt(walk: ReachWalk, touch: Touch): Promise<void> {
  const isNamed = ({ access }: Touch) => access.kind === 'import' || access.kind === 'member';
  if (touch.access.kind === 'member') walk.spell([touch.access.name], placeOf(touch));
  const end = isNamed(touch) ? touch : touch.from!;
  if (end === touch && touch.from && touch.next.length > 0) return;
  const chain: string[] = [];
  let root = end;
  for (; root.access.kind === 'member'; root = root.from!) chain.unshift(root.access.name);
  if (root.access.kind !== 'import' || root.access.loader === 'types' || root.access.loader === 'style') return;
  await walk.enter(root.access.module, root === touch ? null : chain, placeOf(touch), root.access.loader);
}

/** Whether a use sets no code of the package going. What a project only imports or passes on, others may call. */
function isPassive({ access, next }: Touch): boolean {
  if (access.kind === 'import' && access.loader === 'types') return next.every(isNeverCalled);
  if (access.kind === 'import' || access.kind === 'member') return next.length > 0 && next.every(isPassive);
  if (access.kind === 'instance') return next.every(isNeverCalled);
  return access.kind === 'value' && Boolean(access.inType || access.isOnlyCompared);
}

const isNeverCalled = ({ access, next }: Touch): boolean => access.kind !== 'call' && next.every(isNeverCalled);

async function walkFrom({ touches, usages }: Touches, walk: ReachWalk, names: readonly string[]): Promise<ReachWalk> {
  const words = new Set<string>();
  walk.words = words;
  walk.isOnlyLoaded = touches.every((touch) => touch.from !== null || isPassive(touch));
  for (const { strings } of usages.values())
    for (const text of strings.keys()) for (const word of text.match(/\w+/g) ?? []) words.add(word);
  // The deepest uses come first, so that a route starts at a call rather than at an import.
  for (const isImport of [false, true]) {
    for (const touch of touches) if ((touch.access.kind === 'import') === isImport) await enterAt(walk, touch);
  }
  for (const touch of new Map(touches.toReversed().map((each) => [each.path, each])).values())
    walk.spell(usages.get(touch.path)!.members, placeOf(touch));
  for (const [path, { strings }] of usages) {
    for (const [text, line] of strings) {
      const isModule = /^\w+(?:\.\w+)+$/.test(text) && names.includes(text.split('.')[0]!);
      if (isModule) await walk.enterByName(text, { path, line }, true);
      else walk.spell(text.match(/\w+/g) ?? [], { path, line });
    }
  }
  return walk.finish();
}

function leadsTo(changed: Iterable<Reached>): Map<Reached, string> {
  const leading = new Map([...changed].filter(({ unit }) => unit.name).map((each) => [each, each.unit.name]));
  for (const [{ callers }, name] of leading)
    for (const caller of callers)
      if ('unit' in caller && caller.unit.name && !leading.has(caller)) leading.set(caller, name);
  return leading;
}

export async function reachOf(
  comparison: Comparison,
  files: readonly ReadFile[],
  found: Touches,
  rules: LoadingRules,
  plainBases: RegExp,
  names: readonly string[],
): Promise<Reaching> {
  const unread = new Set<string>();
  const whole: FileLinks = { units: [new Unit()], bindings: new Map(), exports: new Map(), stars: [] };
  async function linksOf(side: Side, path: string): Promise<FileLinks> {
    const entry = comparison[side].entries.get(path);
    const facts = entry && languageOf(entry) && (await factsOf(comparison, entry, languageOf(entry)!, true));
    const links = facts && isRead(facts) && facts.links;
    if (facts && !links) unread.add(path);
    return links || whole;
  }
  const running = files.reduce((sum, { roles }) => sum + runningLines(roles.lines), 0);
  async function walkOn(side: Side): Promise<ReachWalk> {
    const walk = new ReachWalk(filesOf(comparison[side]), rules, plainBases, (path) => linksOf(side, path));
    return running > 0 ? walkFrom(found, walk, rules.submodules ? names : []) : walk;
  }
  const walks = { old: await walkOn('old'), new: await walkOn('new') };
  const { files: reached, changed } = await reachedLines(files, walks);
  const ownLoads = [...found.usages].flatMap(([path, { dynamic }]) =>
    dynamic.map((line): DynamicLoad => ({ in: 'project', path, line, how: 'loads a module by its name' })),
  );
  // One place for each kind in each file says enough.
  const dynamic = new Map(
    [...ownLoads, ...walks.new.dynamic].toReversed().map((each) => [`${each.in} ${each.path} ${each.how}`, each]),
  );
  return {
    reach: {
      lines: reached.reduce((sum, { lines }) => sum + lines, 0),
      running,
      files: reached,
      dynamic: [...dynamic.values()].toReversed(),
    },
    unread: [...unread],
    leadsToChange: leadsTo(changed),
  };
}

const lastParts = (name: string, count: number) => name.split(/\.|::/).slice(-count).join('.');

/** Returns a function that says how the code of a use changed. It gives null where no change was found. */
export function changesOfCode(files: readonly ReadFile[], leadsToChange: Map<Reached, string> | undefined) {
  const byPath = new Map(files.map((file) => [file.pair.path, file]));
  const units = [...(leadsToChange?.keys() ?? [])];
  const unitsByName = groupedBy(units, ({ unit }) => unit.name);
  const unitsByCaller = groupedBy(
    units.flatMap((unit) =>
      [...unit.callers].flatMap((caller) => ('unit' in caller ? [] : { unit, key: `${caller.line} ${caller.path}` })),
    ),
    ({ key }) => key,
  );

  function unitFor({ symbol, code, path, line, touch }: JudgedUse): Reached | undefined {
    const [name, qualified] = [lastParts(symbol, 1), lastParts(symbol, 2)];
    const named = (unitsByCaller.get(`${line} ${path}`) ?? []).map(({ unit }) => unit);
    const isWhole = !touch.from?.from || /^(?:default|)$/.test(name);
    const holds = ({ path: file, unit }: Reached) =>
      file === code?.path && unit.start < code.line! && code.line! <= unit.end;
    return (
      unitsByName.get(qualified)?.[0] ??
      unitsByName.get(name)?.find(holds) ??
      named.find(
        (each) =>
          each.unit.name === name ||
          (isWhole && named.length === 1 && !code) ||
          (holds(each) && (each.unit.methods.size === 0 || each.unit.start === code!.line! - 1)),
      )
    );
  }

  return (use: JudgedUse): string | null => {
    const unit = unitFor(use);
    if (unit) {
      const changed = leadsToChange!.get(unit)!;
      return changed === unit.unit.name ? 'its code changed' : `it leads to ${changed}, which changed`;
    }
    const { code, touch } = use;
    if (touch.access.kind === 'import' && touch.access.loader === 'style')
      return byPath.has(code?.path ?? '') ? 'its stylesheet changed' : null;
    const name = lastParts(use.symbol, 1);
    const symbols = (code?.side === 'new' && byPath.get(code.path!)?.roles.symbols) || [];
    const isChanged = symbols.some(
      (each) =>
        each.running > 0 &&
        each.change !== 'moved' &&
        lastParts(each.name, 1) === name &&
        each.new &&
        each.new[0] < code!.line! &&
        code!.line! <= each.new[1],
    );
    return isChanged ? 'its code changed' : null;
  };
}
