// Checks a Python project with pyright against the old packages and the new. It needs no Python, and starts none.
import { join, posix } from 'node:path';
import { breathe } from '../../core/pacing';
import { pypi } from '../../ecosystems/pypi';
import { PEP_440 } from '../../ecosystems/versions';
import { foldersAround, isTestFolder } from '../../languages/loading';
import { STANDARD_MODULES } from '../../languages/python/standard-modules';
import { MAX_READ_BYTES } from '../../model/limits';
import { onceEach } from '../../model/once';
import { SIDES, type Side, type Sides, bySide } from '../../model/report';
import { listedFew } from '../../model/wording';
import type { Checker, CheckerAnswer, CheckerTask, Gap, Move, NewError } from '../checker';
import { blame } from '../put-back';
import { writeScratchFile } from '../scratch';
import { type Checked, type Explanation, explain, shownText } from './explain';
import { type Diagnostic, PROJECT, type Pyright, SITE_PACKAGES, startPyright } from './server';
import { type ModuleImport, PythonSource, confinedText, importsOfText } from './source';
import {
  Environment,
  type Wheel,
  checkedMoves,
  isSameName,
  isTyped,
  mayProvide,
  provides,
  topOf,
  writeWheel,
} from './wheels';

const FILES = /\.pyi?$/;
/** For a project that names no version. */
const USUAL_PYTHON = '3.12';
/** pyright gives no code to a syntax error, nor to some errors in text that parses. */
const SYNTAX_ERROR =
  /^(?:Expected|Unexpected (?:ind|tok)|Unindent|Invalid character|Statements must)|was not closed|unterminated/;

interface Found extends Explanation {
  effect: NewError['effect'];
  path: string;
  error: Diagnostic;
}

/** Never the message, which names types that an upgrade may only have renamed. */
const keyOf = ({ range: { start }, code }: Diagnostic) => `${start.line}:${start.character}:${code}`;

class PythonCheck {
  private readonly moves: Move[];
  /** All of the project's modules, with their comments to pyright made plain ones: those can turn its checks off. */
  private readonly texts = new Map<string, string>();
  private readonly paths: string[];
  private readonly roots: string[];
  private readonly running: Pyright[] = [];
  private readonly gaps: Gap[] = [];
  private wheels: Sides<Wheel[]> = { old: [], new: [] };
  private started = 0;

  constructor(private readonly task: CheckerTask) {
    const { project, folder } = task;
    this.moves = checkedMoves(task.moves);
    const all = project.pathsLike(FILES);
    this.paths = all.filter((path) => task.serves(path) && !project.isIgnored(path));
    for (const path of all) {
      const bytes = project.bytes(path);
      if (bytes && bytes.length <= MAX_READ_BYTES)
        this.texts.set(path, confinedText(bytes, path).replaceAll(/(?<=#[ \t]{0,80}pyright):/g, ' '));
    }
    const manifests = project.pathsLike(/(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|manage\.py)$/);
    // A folder outside this install counts where the lockfile names it, as it does a library of the same repository.
    const isLocked = (root: string) =>
      task.installs.new.packages.some(({ name }) => isSameName(name, posix.basename(root)));
    const members = manifests
      .filter((path) => !project.isIgnored(path) && !path.split('/').some(isTestFolder))
      .map(posix.dirname)
      .filter((root) => task.serves(`${root}/`) || isLocked(root));
    this.roots = [...new Set([folder, ...members, '.'].flatMap((root) => [root, posix.join(root, 'src')]))];
  }

  private readonly sourceOf = onceEach((path: string) => new PythonSource(this.texts.get(path)!));
  private readonly moveOf = ({ pkg }: Wheel) => this.moves.find(({ name }) => isSameName(name, pkg.name));

  private isOwn(module: string, path: string): boolean {
    const { files } = this.task.project;
    // The first folders may be a namespace, which has no `__init__` and which packages can share.
    const places = foldersAround(`${module.replaceAll('.', '/')}/x`).slice(0, -1);
    const holds = (folder: string) =>
      places.some((place) => ['.py', '.pyi', '/__init__.py'].some((end) => files.has(posix.join(folder, place + end))));
    // A file beside a script can be imported by its name, but not one beside a module of a package.
    const beside = foldersAround(path).filter((folder) => !files.has(posix.join(folder, '__init__.py')));
    const near = beside.flatMap((folder) => [folder, posix.join(folder, 'src')]);
    return module.startsWith('.') || [...this.roots, ...near].some(holds);
  }

  /** What a file imports from packages. */
  private readonly importsOf = onceEach((path: string): ModuleImport[] =>
    [...importsOfText(this.texts.get(path) ?? '')].filter(
      ({ module }) => !STANDARD_MODULES.has(topOf(module)) && !module.startsWith('__') && !this.isOwn(module, path),
    ),
  );

  private movesImportedBy(path: string): Move[] {
    const isImported = (wheel: Wheel) => this.importsOf(path).some(({ module }) => provides(wheel, module));
    const wheels = [...this.wheels.old, ...this.wheels.new].filter((wheel) => this.moveOf(wheel) && isImported(wheel));
    return [...new Set(wheels.map((wheel) => this.moveOf(wheel)!))];
  }

  /** A package that could not be fetched on one side is left out of both, so that its imports fail alike. */
  private async gatherWheels(): Promise<void> {
    const each = this.paths.flatMap(this.importsOf).toSorted((a, b) => Number(a.isSure) - Number(b.isSure));
    const imports = [...new Map(each.map((found) => [found.module, found])).values()];
    const [before, after] = SIDES.map((side) => new Environment(this.task, side, this.moves)) as [
      Environment,
      Environment,
    ];
    await Promise.all([before.gather(imports), after.gather(imports)]);
    const failed = [...before.failed, ...after.failed];
    const isWhole = ({ pkg }: Wheel) => !failed.some(({ name }) => isSameName(name, pkg.name));
    this.wheels = { old: before.wheels.filter(isWhole), new: after.wheels.filter(isWhole) };
    for (const name of new Set(failed.map((pkg) => pkg.name))) {
      const other = [...before.wheels, ...after.wheels].find(({ pkg }) => isSameName(pkg.name, name));
      const isImported = imports.some(({ module }) =>
        other ? provides(other, module) : mayProvide(name, module, false),
      );
      const moves = this.moves.filter((move) => isImported && isSameName(move.name, name));
      if (moves.length > 0)
        this.gaps.push({ path: null, reason: `pyright did not have both versions of ${name}`, moves });
    }
    const isUnfetched = (module: string) => failed.some(({ name }) => mayProvide(name, module, true));
    for (const path of this.paths) {
      const lacking = this.importsOf(path).filter(
        ({ module, isSure }) => isSure && !before.has(module) && !after.has(module) && !isUnfetched(module),
      );
      const names = [...new Set(lacking.map(({ module }) => topOf(module)))];
      if (names.length > 0)
        this.gaps.push({ path, reason: `no package was found for its import of ${listedFew(names)}`, moves: [] });
    }
  }

  /** The lowest that the project and its packages allow, unless the project names the one that it runs on. */
  private pythonVersion(): string {
    const { project, folder } = this.task;
    const textOf = (name: string) => project.text(posix.join(folder, name)) ?? project.text(name) ?? '';
    const named = /^(?:\w+-)?(3\.\d+)/m.exec(textOf('.python-version'))?.[1];
    const range = /^(?:requires-)?python ?= ?["']([^"']*)/m.exec(textOf('pyproject.toml'))?.[1];
    const ranges = [
      range?.replace(/^[\^~](?!=)|^(?=\d)/, '>='),
      ...this.wheels.new.map(({ metadata }) => metadata.get('requires-python')?.[0]),
    ];
    const lowest = ranges.flatMap((each) => pypi.runtime!.lowest!(each ?? '') ?? []);
    const highest = [named ?? (range ? '3.9' : USUAL_PYTHON), ...lowest].toSorted(PEP_440.compareVersions).at(-1)!;
    return /^3\.\d+/.exec(highest)?.[0] ?? USUAL_PYTHON;
  }

  private async start(wheels: Wheel[]): Promise<Checked> {
    const folder = join(this.task.scratch, `side-${++this.started}`);
    for (const [path, text] of this.texts) writeScratchFile(join(folder, PROJECT), path, text);
    for (const wheel of wheels) {
      await breathe();
      this.task.signal.throwIfAborted();
      writeWheel(join(folder, SITE_PACKAGES), wheel, this.moveOf(wheel) !== undefined);
    }
    const pyright = await startPyright(folder, { version: this.pythonVersion(), roots: this.roots }, this.task.signal);
    this.running.push(pyright);
    return { pyright, wheels };
  }

  private async diagnose({ pyright }: Checked, paths: Iterable<string>): Promise<Map<string, Diagnostic[]>> {
    const found = new Map<string, Diagnostic[]>();
    for (const path of new Set(paths)) {
      const errors = await pyright.diagnose(path, this.texts.get(path)!);
      if (errors.length > 0) found.set(path, errors);
    }
    return found;
  }

  async close(): Promise<void> {
    await Promise.all(this.running.splice(0).map((pyright) => pyright.close()));
  }

  /** Adds to `doubtful` each file whose import of a package fails on both sides: pyright sees nothing of those uses. */
  private async newErrors(paths: string[], doubtful: Set<string>): Promise<Found[]> {
    const after = await this.start(this.wheels.new);
    const errors = await this.diagnose(after, paths);
    if (errors.size === 0) return [];
    const sides = { old: await this.start(this.wheels.old), new: after };
    const known = await this.diagnose(sides.old, errors.keys());
    const found: Found[] = [];
    for (const [path, all] of errors) {
      const broken = all.find(({ code, message }) => !code && SYNTAX_ERROR.test(message));
      const reason = broken && `line ${broken.range.start.line + 1} does not parse`;
      if (reason) this.gaps.push({ path, reason, moves: this.movesImportedBy(path) });
      const seen = new Set(known.get(path)?.map(keyOf));
      const isBlind = (error: Diagnostic) =>
        seen.has(keyOf(error)) && /unknown import symbol|attribute of module/.test(error.message);
      if (broken || all.some(isBlind)) doubtful.add(path);
      for (const error of all) {
        if (!error.code || seen.has(keyOf(error))) continue;
        seen.add(keyOf(error));
        const { effect, ...explanation } = await explain(sides, this.moveOf, path, this.sourceOf(path), error);
        if (effect !== 'none') found.push({ path, error, effect, ...explanation });
      }
    }
    return found;
  }

  private async remainingWithout(move: Move, errors: Found[]): Promise<Found[]> {
    const of = (side: Side, isMoved: boolean) =>
      this.wheels[side].filter((wheel) => (this.moveOf(wheel) === move) === isMoved);
    const now = await this.diagnose(
      await this.start([...of('new', false), ...of('old', true)]),
      errors.map(({ path }) => path),
    );
    await this.close();
    return errors.filter(({ path, error }) => now.get(path)?.some((each) => keyOf(each) === keyOf(error)));
  }

  private reported({ path, error, effect, cause, symbol, declared }: Found, move: Move | null): NewError {
    const placeOn = (side: Side) => {
      const found = declared[side];
      return found && this.moveOf(found.wheel) === move
        ? { path: found.wheel.files.get(found.place)!, line: found.line }
        : null;
    };
    return {
      path,
      line: error.range.start.line + 1,
      effect,
      move,
      code: error.code!,
      symbol: symbol ?? move?.name ?? 'pyright',
      cause,
      message: error.message.replaceAll('\u00a0', ' '),
      declared: { old: placeOn('old'), new: placeOn('new') },
      ...(placeOn('old') && { declaration: bySide(declared, (each) => (each ? shownText(each) : '')) }),
    };
  }

  async run(): Promise<CheckerAnswer> {
    await this.gatherWheels();
    const paths = this.paths.filter((path) => this.texts.has(path));
    for (const path of this.paths)
      if (!this.texts.has(path)) this.gaps.push({ path, reason: 'it could not be read', moves: [] });
    const imported = new Set(paths.flatMap((path) => this.movesImportedBy(path)));
    const read = [...this.wheels.new, ...this.wheels.old].flatMap((wheel) => this.moveOf(wheel) ?? []);
    const involved = [...new Set([...imported, ...read])];
    const doubtful = new Set<string>();
    const found = involved.length > 0 ? await this.newErrors(paths, doubtful) : [];
    await this.close();
    // Where an error is, the packages that its file imports are likelier than the rest.
    for (const each of found) each.suspects = [...new Set([...each.suspects, ...this.movesImportedBy(each.path)])];
    const blamed = await blame(found, involved, (move, errors) => this.remainingWithout(move, errors));
    const cleared = new Set(paths.filter((path) => !doubtful.has(path)));
    const typed = this.wheels.new.filter(isTyped).flatMap((wheel) => this.moveOf(wheel) ?? []);
    return {
      errors: found.map((each) => this.reported(each, blamed.get(each)!)),
      covered: new Map(typed.map((move) => [move, cleared])),
      gaps: this.gaps,
      notes: [],
    };
  }
}

export const pythonChecker: Checker = {
  name: 'pyright',
  ecosystem: 'pypi',
  files: FILES,
  async check(task) {
    const check = new PythonCheck(task);
    return check.run().finally(() => check.close());
  },
};
