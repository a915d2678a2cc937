// Finds the packages that a project's imports lead to, and lays them out as an installer would.
import { bytesOf } from '../../core/archive/entry';
import type { Snapshot } from '../../core/snapshot';
import { BUILT_MANIFEST, parseMetadata } from '../../ecosystems/pypi/layout';
import { moduleNamesOf, parseRequirement } from '../../ecosystems/pypi/manifest-requirements';
import { manifestText } from '../../ecosystems/roots';
import { PEP_440 } from '../../ecosystems/versions';
import { treeOf } from '../../languages/loading';
import { type ModuleFiles, absoluteModule, installedModules } from '../../languages/python/resolve';
import { STANDARD_MODULES } from '../../languages/python/standard-modules';
import { MAX_READ_BYTES } from '../../model/limits';
import { groupedBy } from '../../model/multimap';
import { oncePer } from '../../model/once';
import type { Side } from '../../model/report';
import type { CheckerTask, Move, Package } from '../checker';
import { writeScratchFile } from '../scratch';
import { type ModuleImport, confinedText, importsOfText } from './source';

/** A wheel, or the sdist of a package that has none. */
export interface Wheel {
  pkg: Package;
  snapshot: Snapshot;
  modules: Map<string, ModuleFiles>;
  metadata: Map<string, string[]>;
  isBuilt: boolean;
  /** By its path in site-packages, each file's path in the package. */
  files: Map<string, string>;
}

const plainName = (name: string) => name.toLowerCase().replaceAll(/[-_.]+/g, '-');
const squashed = (name: string) => name.toLowerCase().replaceAll(/[-_.]/g, '');
export const isSameName = (a: string, b: string): boolean => plainName(a) === plainName(b);
export const topOf = (module: string): string => module.split('.', 1)[0]!;

/** The name of the package that one of stubs alone describes. */
export const describedBy = (name: string): string | undefined =>
  /^(?:types-(.+)|(.+)-stubs$)/.exec(plainName(name))?.slice(1).find(Boolean);

function wheelOf(pkg: Package, snapshot: Snapshot): Wheel {
  const { entries } = snapshot;
  const modules = installedModules(treeOf(entries));
  const built = [...entries.keys()].find((path) => BUILT_MANIFEST.test(path));
  const files = new Map<string, string>();
  for (const [name, { paths, compiled }] of modules) {
    const place = name.replaceAll('.', '/');
    for (const path of compiled && paths.length === 0 ? [compiled] : paths) {
      const stem = /(?:^|\/)__init__\.[^/]+$/.test(path) ? `${place}/__init__` : place;
      files.set(stem + (/\.pyi?$/.exec(path)?.[0] ?? '.so'), path);
    }
  }
  for (const path of entries.keys()) {
    const place = path.endsWith('/py.typed') && path.replace(/^(?:src|lib)\//i, '');
    if (place && modules.has(place.slice(0, -9).replaceAll('/', '.'))) files.set(place, path);
  }
  const metadata = parseMetadata(manifestText(entries.get(built ?? 'PKG-INFO')));
  return { pkg, snapshot, modules, metadata, files, isBuilt: built !== undefined };
}

const bytesAt = ({ snapshot }: Wheel, path: string): Buffer => {
  const entry = snapshot.entries.get(path)!;
  return entry.kind === 'symlink' || entry.size > MAX_READ_BYTES ? Buffer.of() : bytesOf(entry);
};

/** By its path in site-packages. Of compiled code, pyright needs to know only that it is there. */
export const textIn = (wheel: Wheel, place: string): string =>
  place.endsWith('.so') ? '' : confinedText(bytesAt(wheel, wheel.files.get(place)!), place);

/** Whether a package says that its annotations can be relied on. */
export const isTyped = oncePer(({ files }: Wheel) => [...files.keys()].some((path) => path.endsWith('/py.typed')));

/** Whether an import leads into a package. A folder without an `__init__`, such as `google`, is shared by many. */
export function provides({ modules }: Wheel, module: string): boolean {
  const parts = module.split('.');
  return parts.some((_, at) => {
    const found = modules.get(parts.slice(0, at + 1).join('.'));
    return found && (found.paths.length > 0 || found.compiled !== null || at === parts.length - 1);
  });
}

/** A package's name only hints at its modules. `closely` asks that it be the name of the module, or of a part of it. */
export function mayProvide(name: string, module: string, closely: boolean): boolean {
  const parts = module.split('.').map(squashed);
  const own = describedBy(name) ?? plainName(name);
  if (!closely) return moduleNamesOf(own).some((word) => parts[0]!.includes(squashed(word)));
  const names = [own, own.replace(/^(?:python-?|py-?|django-)|-?(?:python|py|binary|sdk)$/g, '')].map(squashed);
  return parts.some((_, at) => names.includes(parts.slice(0, at + 1).join('')));
}

/** The packages of one side that pyright may come to read. */
export class Environment {
  readonly wheels: Wheel[] = [];
  /** Those that could not be fetched. */
  readonly failed: Package[] = [];
  private readonly opened = new Map<string, Promise<unknown>>();
  private readonly followed = new Set<string>();

  constructor(
    private readonly task: CheckerTask,
    private readonly side: Side,
    private readonly moves: readonly Move[],
  ) {}

  /** A lockfile may hold one version of a name for each Python. An environment has one: that which moves, or the highest. */
  private chosen(pkg: Package): Package | null {
    const move = this.moves.find(({ name }) => isSameName(name, pkg.name));
    const described = describedBy(pkg.name);
    // Stubs take the place of the package that they describe, and would hide its upgrade.
    if (described && (!move || this.moves.some(({ name }) => isSameName(name, described)))) return null;
    const versions = this.task.installs[this.side].packages.filter(({ name }) => isSameName(name, pkg.name));
    // One that is not among them was asked for by a new version that the locked one is too old for.
    return move?.[this.side] ?? (versions.includes(pkg) ? versions.toSorted(byVersion).at(-1)! : pkg);
  }

  private async add(candidate: Package): Promise<void> {
    const pkg = this.chosen(candidate);
    if (!pkg) return;
    const open = async () => {
      const snapshot = await this.task.installs[this.side].open(pkg);
      if (snapshot) this.wheels.push(wheelOf(pkg, snapshot));
      else this.failed.push(pkg);
    };
    const name = plainName(pkg.name);
    await (this.opened.get(name) ?? this.opened.set(name, open()).get(name));
  }

  has(module: string): boolean {
    return this.wheels.some((wheel) => provides(wheel, module));
  }

  /** Opens the candidates whose names fit best, and the others only for imports that are still not found. */
  private async supply<Candidate extends { name: string }>(
    imports: ModuleImport[],
    candidates: readonly Candidate[],
    add: (candidate: Candidate) => Promise<void>,
    isLastResort: (candidate: Candidate) => boolean,
  ): Promise<void> {
    const fitting = (wanted: ModuleImport[], closely: boolean) =>
      candidates.filter(({ name }) => wanted.some(({ module }) => mayProvide(name, module, closely)));
    const lacking = () => imports.filter(({ module }) => !this.has(module));
    await Promise.all(fitting(imports, true).map(add));
    await Promise.all(fitting(lacking(), false).map(add));
    if (lacking().some(({ isSure }) => isSure)) await Promise.all(candidates.filter(isLastResort).map(add));
  }

  /** What the modules of a package that `imports` lead to import from other packages. No module is read twice. */
  private importsBehind(wheel: Wheel, imports: ModuleImport[]): ModuleImport[] {
    const outside = new Map<string, ModuleImport>();
    const pending = imports.filter(({ module }) => provides(wheel, module)).map(({ module }) => module);
    for (const module of pending) {
      const parts = module.split('.');
      for (const name of parts.map((_, at) => parts.slice(0, at + 1).join('.'))) {
        const key = `${wheel.pkg.name} ${name}`;
        if (!wheel.modules.has(name) || this.followed.has(key)) continue;
        this.followed.add(key);
        // pyright reads a stub in place of its source, and the stub is sorted last.
        const path = wheel.modules.get(name)!.paths.at(-1);
        for (const each of path ? importsOfText(String(bytesAt(wheel, path))) : []) {
          const target = absoluteModule(wheel.modules, each.module, name);
          if (provides(wheel, target)) pending.push(target);
          else if (!STANDARD_MODULES.has(topOf(target)) && !outside.get(target)?.isSure)
            outside.set(target, { module: target, isSure: each.isSure && !target.startsWith('_') });
        }
      }
    }
    return [...outside.values()];
  }

  private async supplyWheel(wheel: Wheel, imports: ModuleImport[]): Promise<ModuleImport[]> {
    const needed = this.importsBehind(wheel, imports);
    const install = this.task.installs[this.side];
    const requirements = (wheel.metadata.get('requires-dist') ?? []).flatMap((line) =>
      parseRequirement(line, 'runtime', { path: null, line: null }).map((each) => ({
        ...each,
        isCertain: each.scope === 'runtime' && !each.remote && !each.range.includes(';'),
      })),
    );
    const add = async ({ name, range, isCertain }: (typeof requirements)[number]) => {
      if (this.opened.has(name)) return void (await this.opened.get(name));
      const pkg = await install.find(name, wheel.pkg, isCertain ? range.replace(/^\[.*\]/, '') || '*' : undefined);
      if (pkg) await this.add(pkg);
    };
    await this.supply(needed, requirements, add, ({ isCertain }) => isCertain);
    // An older sdist does not list what it requires, and a package may import what only another of its needs brings.
    const rest = needed.filter(({ module, isSure }) => isSure && !this.has(module));
    await this.supply(rest, install.packages, this.add.bind(this), () => false);
    return needed;
  }

  /** Opens all that these imports lead to, from package to package. */
  async gather(imports: ModuleImport[]): Promise<void> {
    const moved = new Set(this.moves.map((move) => move[this.side]));
    const isLikely = (pkg: Package) => pkg.direct === true || moved.has(pkg);
    await this.supply(imports, this.task.installs[this.side].packages, this.add.bind(this), isLikely);
    const all = [...imports];
    for (let known = -1; known < this.followed.size + this.wheels.length;) {
      known = this.followed.size + this.wheels.length;
      this.task.signal.throwIfAborted();
      const found = await Promise.all([...this.wheels].map((wheel) => this.supplyWheel(wheel, all)));
      for (const each of found.flat()) all.push(each);
    }
    this.wheels.sort((a, b) => a.pkg.name.localeCompare(b.pkg.name, 'en'));
  }
}

const byVersion = (a: Package, b: Package) => PEP_440.compareVersions(a.version, b.version);

/** Of each name, the one upgrade that is checked: that to the highest version. */
export const checkedMoves = (moves: readonly Move[]): Move[] =>
  Array.from(groupedBy(moves, ({ name }) => plainName(name)).values(), (alike) =>
    alike
      .toSorted(
        (a, b) =>
          Number(!!(a.old && a.new)) - Number(!!(b.old && b.new)) || byVersion((a.new ?? a.old)!, (b.new ?? b.old)!),
      )
      .at(-1)!,
  );

/** A module's `__getattr__` makes pyright accept any name of it, and so hides one that is lost. */
export const MODULE_GETATTR = /^(def )?__getattr__(?= ?[(=:])/gm;

/** Only modules are written, so no `.pth` file is ever there. */
export function writeWheel(folder: string, wheel: Wheel, isMoving: boolean): void {
  for (const place of wheel.files.keys()) {
    const text = textIn(wheel, place);
    const isUnmasked = isMoving && place.endsWith('.py');
    writeScratchFile(folder, place, isUnmasked ? text.replaceAll(MODULE_GETATTR, '$1_unmasked__') : text);
  }
}
