// Checks a Go project with go/types against the old modules and the new.
import { basename, join, posix, relative, sep } from 'node:path';
import { SEMVER } from '../../ecosystems/versions';
import { lineAt } from '../../ecosystems/manifest';
import { groupedBy } from '../../model/multimap';
import type { Side, Sides } from '../../model/report';
import { listedFew, plural } from '../../model/wording';
import type { Checker, CheckerAnswer, CheckerTask, Gap, Move, NewError } from '../checker';
import { type Suspected, blame } from '../put-back';
import { type Gathered, type GoPackage, GoSources, gather, importsOfFile } from './modules';
import { type Answer, type GoProgram, type Problem, goProgram } from './program';
import { type Declared, causeOf } from './wording';

type Packages = Gathered['packages'];

interface Found extends Suspected {
  problem: Problem;
  /** The declarations of upgraded modules at the error, those that changed first. */
  declared: Declared[];
}

const keyOf = ({ File, Offset, Code }: Problem) => `${File}:${Offset}:${Code}`;
/** What go/types says next of a file whose import failed. */
const AFTER_LOST_IMPORT = /^(?:UndeclaredName|UnusedImport|UnusedVar)$/;

class GoCheck {
  private readonly gaps: Gap[] = [];
  private readonly packages: Sides<Packages>;
  /** The imports that could not be looked at on a side. Both sides go without them, so that they fail alike. */
  private readonly unknown: Gathered['unknown'];

  constructor(
    private readonly task: CheckerTask,
    private readonly program: GoProgram,
    private readonly sources: GoSources,
    gathered: Sides<Gathered>,
  ) {
    this.unknown = new Map([...gathered.old.unknown, ...gathered.new.unknown]);
    const known = ({ packages }: Gathered) => new Map([...packages].filter(([path]) => !this.unknown.has(path)));
    this.packages = { old: known(gathered.old), new: known(gathered.new) };
  }

  private moveOf(found: GoPackage | undefined): Move | undefined {
    const pkg = found?.module?.pkg;
    return pkg && this.task.moves.find((move) => move.old === pkg || move.new === pkg);
  }

  private movesBehind(imported: string): Move[] {
    const pkg = this.unknown.get(imported);
    const holds = (move: Move) =>
      pkg ? move.old === pkg || move.new === pkg : `${imported}/`.startsWith(`${move.name}/`);
    if (this.unknown.has(imported)) return this.task.moves.filter(holds);
    return [this.packages.old, this.packages.new].flatMap((packages) => this.moveOf(packages.get(imported)) ?? []);
  }

  private readonly importsOf = (path: string) => importsOfFile(this.task.project.text(path) ?? '');
  private readonly movesImportedBy = (path: string) => [
    ...new Set(this.importsOf(path).flatMap((each) => this.movesBehind(each))),
  ];
  private readonly pathOf = (file: string) => relative(this.sources.root, file).replaceAll(sep, '/');

  /**
   * An upgrade can break a dependency that stays. That is only asked where Go would build the dependency against these
   * very versions: none is lower than it requires, and the installed Go is new enough.
   */
  private mayBreak({ module, imports }: GoPackage, packages: Packages): boolean {
    if (!module || module.minor > this.program.minor) return false;
    const others = imports
      .map((each) => packages.get(each))
      .filter((each) => each?.module && each.module.pkg !== module.pkg);
    const isEnough = (each: GoPackage | undefined) => {
      const { pkg, minor } = each!.module!;
      return (
        minor <= this.program.minor && SEMVER.compareVersions(pkg.version, module.requires.get(pkg.name) ?? '') >= 0
      );
    };
    return others.some((each) => this.moveOf(each)) && others.every(isEnough);
  }

  /** With `about`, only the packages that have those problems are checked, and the names at their places are asked for. */
  private check(packages: Packages, about?: Problem[]): Promise<Answer> {
    const wanted = new Set(about?.map(({ Package }) => Package));
    const entries = Array.from(packages, ([path, each]) => {
      const Bodies = about ? wanted.has(path) && each.module !== null : this.mayBreak(each, packages);
      return [
        path,
        { Folder: each.folder, Own: !each.module, Moves: this.moveOf(each) !== undefined, Bodies },
      ] as const;
    });
    // A dependency is checked when a package of the project imports it.
    const isOfDependency = entries.some(([, { Bodies }]) => Bodies);
    const places = groupedBy(about ?? [], ({ File }) => File);
    return this.program.run({
      Sources: Object.fromEntries(entries),
      Check: [...this.sources.own.keys()].filter(
        (path) => packages.has(path) && (!about || isOfDependency || wanted.has(path)),
      ),
      Ask: Object.fromEntries(Array.from(places, ([file, all]) => [file, all.map(({ Offset }) => Offset)])),
    });
  }

  private moveDeclaring({ old, new: now }: Declared): Move | undefined {
    return (
      (old && this.moveOf(this.packages.old.get(old.Package))) ??
      (now && this.moveOf(this.packages.new.get(now.Package)))
    );
  }

  private suspected(problem: Problem, before: Problem | undefined): Found {
    if (problem.Import) {
      const suspects = this.movesBehind(problem.Import);
      return { problem, declared: [], suspects, isCertain: suspects.length > 0 };
    }
    const names = { old: before?.Names ?? [], new: problem.Names ?? [] };
    const ranks = ['at', 'callee', 'used', 'type'];
    const all = [...names.old, ...names.new].toSorted((a, b) => ranks.indexOf(a.Role) - ranks.indexOf(b.Role));
    const own = this.packages.new.get(problem.Package)?.module?.pkg;
    const declared = [...new Set(all.map(({ Name }) => Name))]
      .map((name) => ({
        old: names.old.find(({ Name }) => Name === name),
        new: names.new.find(({ Name }) => Name === name),
      }))
      .filter((each) => this.moveDeclaring(each) && this.moveDeclaring(each)!.new !== own);
    // A name that only one side has is lost if the error is at it. Elsewhere it may merely follow one that is lost.
    const isChanged = ({ old, new: now }: Declared) =>
      old && now
        ? old.Text !== now.Text || (problem.Code === 'Deprecated' && now.Role === 'at')
        : (old ?? now)!.Role === 'at';
    const changed = declared.filter(isChanged);
    const ordered = [...new Set([...changed, ...declared])];
    const isAtName =
      changed[0] !== undefined &&
      (changed[0].old ?? changed[0].new)!.Role === 'at' &&
      (!changed[0].new || problem.Code === 'Deprecated');
    const isCertain = isAtName || new Set(changed.map((each) => this.moveDeclaring(each))).size === 1;
    return {
      problem,
      declared: ordered,
      isCertain,
      suspects: [...new Set(ordered.map((each) => this.moveDeclaring(each)!))],
    };
  }

  private async newErrors(after: Answer): Promise<Found[]> {
    const isOwn = ({ Package }: Problem) => this.sources.own.has(Package);
    const problems = after.Problems.filter(
      (each) => each.Code !== 'Syntax' && (isOwn(each) || !after.Doubtful[each.Package]),
    );
    if (problems.length === 0) return [];
    const before = await this.check(this.packages.old, problems);
    const known = new Map(before.Problems.map((problem) => [keyOf(problem), problem]));
    const failedBefore = new Set(before.Problems.filter(({ Code }) => Code !== '').map(({ Package }) => Package));
    const fresh = problems.filter((each) => (isOwn(each) ? !known.has(keyOf(each)) : !failedBefore.has(each.Package)));
    const lost = fresh.filter(({ Code }) => Code === 'BrokenImport');
    const follows = (problem: Problem, old: Problem | undefined) =>
      problem.Code !== 'BrokenImport' &&
      lost.some(
        ({ File, Import }) =>
          (File === problem.File && AFTER_LOST_IMPORT.test(problem.Code)) ||
          old?.Names?.some(({ Package }) => Package === Import),
      );
    // One error says that a dependency no longer compiles.
    const distinct = new Map(fresh.toReversed().map((each) => [isOwn(each) ? keyOf(each) : each.Package, each]));
    return [...distinct.values()].reverse().flatMap((problem) => {
      const old = known.get(keyOf({ ...problem, Code: '' }));
      if (follows(problem, old)) return [];
      const found = this.suspected(problem, old);
      const imports = isOwn(problem)
        ? this.importsOf(this.pathOf(problem.File))
        : this.packages.new.get(problem.Package)!.imports;
      const own = isOwn(problem) ? undefined : this.moveOf(this.packages.new.get(problem.Package));
      const imported = imports.flatMap((each) => this.movesBehind(each)).filter((move) => move !== own);
      return { ...found, suspects: [...new Set([...found.suspects, ...imported])] };
    });
  }

  private async remainingWithout(move: Move, errors: Found[]): Promise<Found[]> {
    const restored = [...this.packages.old].filter(
      ([path, each]) => this.moveOf(each) === move || !this.packages.new.has(path),
    );
    const { Problems } = await this.check(
      new Map([...this.packages.new, ...restored]),
      errors.map(({ problem }) => problem),
    );
    const keys = new Set(Problems.map(keyOf));
    return errors.filter(({ problem }) => keys.has(keyOf(problem)));
  }

  /** The project's first import that leads to a package. */
  private placeLeadingTo(target: string): { path: string; line: number } {
    const leading = new Set([target]);
    const files = [...this.sources.own.values()].flat();
    for (const imported of leading) {
      const path = files.find((each) => this.importsOf(each).includes(imported));
      const text = path && this.task.project.text(path)!;
      if (text) return { path, line: lineAt(text, text.indexOf(`"${imported}"`)) };
      for (const [name, { imports }] of this.packages.new) if (imports.includes(imported)) leading.add(name);
    }
    return { path: posix.join(this.task.folder, 'go.mod'), line: 1 };
  }

  private reported({ problem, declared }: Found, move: Move | null): NewError {
    const { Package, Code, Message, File, Line, Import } = problem;
    const subject = declared.find((each) => this.moveDeclaring(each) === move);
    const placeOn = (side: Side) => {
      const name = subject?.[side];
      return name
        ? { path: posix.join(this.packages[side].get(name.Package)!.path, basename(name.File)), line: name.Line }
        : null;
    };
    const isLost = Code === 'BrokenImport' && move !== null;
    const cause = isLost ? `The package ${Import} is gone` : causeOf(problem, subject);
    const error: NewError = {
      path: this.pathOf(File),
      line: Line,
      effect: Code === 'Deprecated' ? 'deprecated' : 'breaks',
      move,
      code: Code,
      symbol: isLost ? Import : ((subject?.old ?? subject?.new)?.Name ?? move?.name ?? 'go'),
      cause,
      message: Message,
      declared: { old: placeOn('old'), new: placeOn('new') },
      ...(subject?.old && { declaration: { old: subject.old.Text, new: subject.new?.Text ?? '' } }),
    };
    if (this.sources.own.has(Package)) return error;
    const message = `${Package}/${basename(File)}:${Line}: ${Message}`;
    return { ...error, ...this.placeLeadingTo(Package), message, cause: `${cause}, so ${Package} no longer compiles` };
  }

  /** Names what went unchecked, and gives the project's files that were checked in full. */
  private account({ Problems }: Answer, checked: Set<string>, found: Found[]): Set<string> {
    const cleared = new Set(checked);
    const fresh = new Set(found.map(({ problem }) => problem));
    const gap = (path: string, reason: string, moves: Move[]) => this.gaps.push({ path, reason, moves });
    for (const path of this.sources.unwritten) gap(path, 'it could not be read', this.movesImportedBy(path));
    for (const [File, problems] of groupedBy(Problems, ({ File }) => File)) {
      const [path, { Package }] = [this.pathOf(File), problems[0]!];
      const isBroken = problems.some(({ Code }) => Code === 'Syntax');
      if (!this.sources.own.has(Package)) {
        const moves = this.movesBehind(Package);
        if (isBroken && moves.length > 0)
          this.gaps.push({ path: null, reason: `the installed Go cannot parse ${Package}`, moves: [moves[0]!] });
        continue;
      }
      const failed = problems.filter(({ Code }) => Code === 'BrokenImport');
      const lacking = failed.filter((each) => !fresh.has(each)).map(({ Import }) => Import);
      if (isBroken) gap(path, 'it does not parse', this.movesImportedBy(path));
      else if (lacking.length > 0)
        gap(path, `no package was found for its import of ${listedFew(lacking)}`, [
          ...new Set(lacking.flatMap((each) => this.movesBehind(each))),
        ]);
      if (isBroken || lacking.length > 0) cleared.delete(path);
    }
    return cleared;
  }

  async run(): Promise<CheckerAnswer> {
    const files = [...this.sources.own.values()].flat();
    const imported = new Set(files.flatMap(this.movesImportedBy));
    const read = [...this.packages.new.values(), ...this.packages.old.values()].flatMap(
      (each) => this.moveOf(each) ?? [],
    );
    const involved = [...new Set([...imported, ...read])];
    const after = await this.check(this.packages.new);
    const found = involved.length > 0 ? await this.newErrors(after) : [];
    const blamed = await blame(found, involved, (move, errors) => this.remainingWithout(move, errors));
    const checked = new Set(files.filter((path) => after.Checked[join(this.sources.root, path)]));
    const cleared = this.account(after, checked, found);
    const left = files.filter((path) => !checked.has(path) && this.movesImportedBy(path).length > 0);
    const isReplaced = (move: Move) =>
      ![...this.packages.new.values()].some(({ module }) => module && module.pkg === move.old);
    const { minor } = this.program;
    const notes = [
      left.length > 0 && `Build constraints kept go from checking ${plural(left.length, 'file')}: ${listedFew(left)}.`,
      this.sources.minor > minor &&
        `The project asks for Go 1.${this.sources.minor}, and was checked with Go 1.${minor}.`,
    ];
    return {
      errors: found.map((each) => this.reported(each, blamed.get(each)!)),
      covered: new Map(involved.filter(isReplaced).map((move) => [move, cleared])),
      gaps: this.gaps,
      notes: notes.filter((note) => note !== false),
    };
  }
}

export const goChecker: Checker = {
  name: 'go',
  ecosystem: 'go',
  files: /\.go$/,
  async check(task) {
    const program = await goProgram(task.scratch, task.signal);
    if (typeof program === 'string') return program;
    const sources = new GoSources(task);
    const [before, after] = await Promise.all([gather(sources, 'old'), gather(sources, 'new')]);
    return new GoCheck(task, program, sources, { old: before, new: after }).run();
  },
};
