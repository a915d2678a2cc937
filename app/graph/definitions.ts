// Walks from a project's uses through one side of a package, definition by definition. It runs nothing, so it errs both ways.
import { breathe } from '../core/pacing';
import type { Chain, Eager, FileLinks, Referent, Unit } from '../languages/links';
import type { FileTree, LoadingRules } from '../languages/loading';
import { WHOLE_MODULE } from '../languages/usage';
import { addTo } from '../model/multimap';
import type { DynamicLoad, ProjectPlace } from '../model/project';

export type Way = 'import' | 'require';

/** A unit in its file. */
export interface Reached {
  path: string;
  unit: Unit;
  /** How the file's own imports are resolved. */
  way: Way;
  /** The unit that first led to it, or the use. */
  from: Reached | ProjectPlace;
  /** Those that name it. A module's loading, and a guess by a member's name, are left out. */
  callers: Set<Reached | ProjectPlace>;
}

type From = Reached['from'];
/** A module, or a definition with the members that are then taken of it. */
type Meaning = { path: string; unit?: Unit };

const MAX_ALIASES = 40;
const MAX_STEPS = 10_000;

export class ReachWalk {
  /** By path, and then by unit. */
  readonly reached = new Map<string, Map<Unit, Reached>>();
  readonly dynamic: DynamicLoad[] = [];
  private readonly pending: Reached[] = [];
  /** They wait until all that is named has been followed, which gives the better route. */
  private readonly guesses: [holder: Reached, method: Unit, from: From][] = [];
  /** The names that reached code spells, each with the first that did. */
  private readonly members = new Map<string, From>();
  private readonly prefixes = new Map<string, From>();
  /** The methods of reached classes whose names nothing has spelt yet. */
  private readonly unspelt = new Map<string, [holder: Reached, method: Unit][]>();
  private readonly opened = new Set<string>();
  private readonly resolved = new Map<string, string[]>();
  /** The words in the project's strings, which can complete a module's name. */
  words: ReadonlySet<string> = new Set();

  /** The project calls nothing of the package, so only what its loading sets off can run. */
  isOnlyLoaded = false;
  /** For that case: the values of which a call may take a function. */
  private readonly takenApart = new Set<Unit>();

  constructor(
    private readonly files: FileTree,
    private readonly rules: LoadingRules,
    private readonly plainBases: RegExp,
    readonly links: (path: string) => Promise<FileLinks>,
  ) {}

  /** An empty `module` is the importer itself. */
  private pathsFor(module: string, importer: string | null, way: Way): string[] {
    if (module === '') return importer === null ? [] : [importer];
    const key = `${way} ${importer} ${module}`;
    // A bundler takes the other way where a package offers only that.
    for (const each of importer === null ? ([way, 'require', 'import'] as const) : [way])
      if (!this.resolved.get(key)?.length)
        this.resolved.set(key, this.rules.resolve!(this.files, module, importer, each));
    return this.resolved.get(key)!;
  }

  private arrive(path: string, unit: Unit, from: From, way: Way): Reached {
    const units = this.reached.get(path) ?? this.reached.set(path, new Map()).get(path)!;
    if (!units.has(unit)) this.pending.push(units.set(unit, { path, unit, way, from, callers: new Set() }).get(unit)!);
    return units.get(unit)!;
  }

  private async load(path: string, from: From, way: Way): Promise<void> {
    this.arrive(path, (await this.links(path)).units[0]!, from, way);
  }

  /** What an export of a module stands for, through every `export *`. */
  private async exportOf(start: string, name: string, way: Way): Promise<[path: string, Referent[]] | undefined> {
    const paths = new Set([start]);
    for (const path of paths) {
      const { exports, stars } = await this.links(path);
      if (exports.has(name)) return [path, exports.get(name)!];
      for (const star of stars) for (const each of this.pathsFor(star, path, way).slice(-1)) paths.add(each);
    }
    return undefined;
  }

  /** The modules and definitions that targets in a file lead to, past aliases and re-exports. */
  private async meaningsOf(start: string, first: readonly Referent[], rest: Chain, way: Way): Promise<Meaning[]> {
    const meanings: Meaning[] = [];
    const pending = first.map((target) => ({ path: start, target, chain: rest, depth: 0 }));
    const seen = new Set<string>();
    for (const { path, target, chain, depth } of pending) {
      const goOn = (file: string, targets: readonly Referent[], after: Chain) =>
        targets.forEach((each) => pending.push({ path: file, target: each, chain: after, depth: depth + 1 }));
      if ('unit' in target) meanings.push({ path, unit: target.unit });
      else if (
        depth > MAX_ALIASES ||
        seen.size > MAX_STEPS ||
        seen.size === seen.add(JSON.stringify([path, target, chain])).size
      )
        continue;
      else if ('alias' in target)
        goOn(path, (await this.links(path)).bindings.get(target.alias[0]!) ?? [], [...target.alias.slice(1), ...chain]);
      else {
        const names = [...target.path, ...chain];
        let module = this.pathsFor(target.module, path, way).at(-1);
        for (let at = 0; module !== undefined; at++) {
          const name = names[at];
          const found = name === undefined ? undefined : await this.exportOf(module, name, way);
          if (found) goOn(...found, names.slice(at + 1));
          const inner = name === undefined ? undefined : this.rules.submodules?.(this.files, module).get(name);
          if (!found && inner === undefined && name !== 'default') {
            const fallback =
              name === undefined
                ? undefined
                : ((await this.exportOf(module, WHOLE_MODULE, way)) ??
                  (await this.exportOf(module, '__getattr__', way)));
            if (fallback) goOn(...fallback, names.slice(at));
            if (name === undefined) meanings.push({ path: module });
          }
          // A module that is passed through is loaded, even if only by a lazy import.
          meanings.push({ path: module, unit: (await this.links(module)).units[0]! });
          module = inner ?? (!found && name === 'default' ? module : undefined);
        }
      }
    }
    return meanings;
  }

  private async reachAll(meanings: readonly Meaning[], from: From, way: Way): Promise<void> {
    for (const { path, unit } of meanings) {
      await this.load(path, from, way);
      if (unit?.name) this.arrive(path, unit, from, way).callers.add(from);
      else if (!unit) await this.open(path, from, way);
    }
  }

  /** A module that is used as a value gives all that it defines and exports. */
  private async open(path: string, from: From, way: Way): Promise<void> {
    if (this.opened.has(path)) return;
    this.opened.add(path);
    const { exports, bindings, stars } = await this.links(path);
    for (const targets of exports.values()) {
      // Where every import is an export too, the modules among them are not meant.
      const meanings = await this.meaningsOf(path, targets, [], way);
      await this.reachAll(
        meanings.filter(({ unit }) => exports !== bindings || unit?.name),
        from,
        way,
      );
    }
    for (const star of stars)
      for (const each of this.pathsFor(star, path, way).slice(-1)) await this.reachAll([{ path: each }], from, way);
  }

  spell(names: Iterable<string>, from: From): void {
    for (const name of names) {
      if (!this.members.has(name)) this.members.set(name, from);
      for (const waiting of this.unspelt.get(name)?.splice(0) ?? []) this.guesses.push([...waiting, from]);
    }
  }

  private spellPrefix(prefix: string, from: From): void {
    if (this.prefixes.has(prefix)) return;
    this.prefixes.set(prefix, from);
    this.spell(
      [...this.unspelt.keys()].filter((name) => name.startsWith(prefix)),
      from,
    );
  }

  private spellerOf(name: string): From | undefined {
    let speller = this.members.get(name);
    for (let end = 1; !speller && end < name.length; end++) speller = this.prefixes.get(name.slice(0, end));
    return speller;
  }

  /** `chain` leads on from the module. Without one, the module is only loaded. */
  async enter(module: string, chain: Chain | null, from: From, way: Way): Promise<void> {
    const paths = this.pathsFor(module, null, way);
    for (const path of paths) await this.load(path, from, way);
    if (chain && paths.length > 0)
      await this.reachAll(await this.meaningsOf(paths.at(-1)!, [{ module: '', path: [] }], chain, way), from, way);
  }

  /** For a string such as `package.module.Class`. A package that is named so is taken with the modules in it. */
  async enterByName(dotted: string, from: From, isWhole: boolean): Promise<boolean> {
    const parts = dotted.split('.').filter(Boolean);
    let depth = parts.length;
    while (depth > 1 && this.pathsFor(parts.slice(0, depth).join('.'), null, 'import').length === 0) depth--;
    const module = parts.slice(0, depth).join('.');
    const path = this.pathsFor(module, null, 'import').at(-1);
    if (path === undefined) return false;
    const isOpen = dotted.endsWith('.');
    await this.enter(module, isOpen ? null : parts.slice(depth), from, 'import');
    for (const name of depth < parts.length ? [] : (this.rules.submodules?.(this.files, path).keys() ?? []))
      if (isOpen ? this.words.has(name) : isWhole) await this.enter(`${module}.${name}`, [], from, 'import');
    return true;
  }

  private async visitClass(reached: Reached, bindings: FileLinks['bindings']): Promise<void> {
    const { path, unit, way } = reached;
    let hasOutsideBase = false;
    for (const [root, ...rest] of unit.bases) {
      const isInside = (await this.meaningsOf(path, bindings.get(root!) ?? [], rest, way)).length > 0;
      hasOutsideBase ||= !isInside && !this.plainBases.test(rest.at(-1) ?? root!);
    }
    for (const [name, methods] of unit.methods) {
      const speller = hasOutsideBase ? reached : this.spellerOf(name);
      for (const method of methods) {
        if (speller) this.guesses.push([reached, method, speller]);
        else addTo(this.unspelt, name, [reached, method]);
      }
    }
  }

  /** A function runs if it is called or given to a call. The functions within a value run only if a call takes it apart. */
  private async visitEagerly(reached: Reached, eager: Eager, bindings: FileLinks['bindings']): Promise<void> {
    const { path, unit, way } = reached;
    const isIdle = eager.isData && !this.takenApart.has(unit);
    const mayCallAll = !isIdle && (eager.callsValues || eager.isData);
    const called = new Set(mayCallAll ? eager.named : isIdle ? [] : eager.called);
    const passed = new Set(isIdle ? [] : eager.passed);
    for (const chain of eager.named) {
      const [root, ...rest] = chain;
      for (const meaning of await this.meaningsOf(path, bindings.get(root!) ?? [], rest, way)) {
        const target = meaning.unit;
        const isData = target?.eager?.isData;
        if (called.has(chain) || isData || (target && (passed.has(chain) || !target.name)))
          await this.reachAll([meaning], reached, way);
        if (called.has(chain) && isData && this.takenApart.size < this.takenApart.add(target).size)
          this.pending.push(this.arrive(meaning.path, target, reached, way));
      }
    }
    if (!isIdle) this.spell(mayCallAll ? eager.members : eager.methods, reached);
  }

  private async visit(reached: Reached): Promise<void> {
    const { path, unit, way } = reached;
    const { bindings } = await this.links(path);
    const eager = this.isOnlyLoaded && unit.eager;
    for (const each of unit.implied) {
      const implied = this.arrive(path, each, reached, way);
      if (/\.(?:constructor|__init__|__new__)$/.test(each.name)) implied.callers.add(reached);
    }
    if (eager) await this.visitEagerly(reached, eager, bindings);
    for (const [root, ...rest] of eager ? [] : unit.chains)
      if (bindings.has(root!))
        await this.reachAll(await this.meaningsOf(path, bindings.get(root!)!, rest, way), reached, way);
    for (const module of unit.loads)
      for (const each of this.pathsFor(module, path, way)) await this.load(each, reached, way);
    await this.visitClass(reached, bindings);
    for (const name of eager ? [] : unit.own)
      for (const method of unit.holder?.methods.get(name) ?? [])
        this.arrive(path, method, reached, way).callers.add(reached);
    if (!eager) this.spell([...unit.own, ...unit.members], reached);
    for (const prefix of unit.prefixes) this.spellPrefix(prefix, reached);
    for (const line of unit.dynamic)
      this.dynamic.push({ in: 'package', path, line, how: 'loads a module by its name' });
    for (const { name, line, followed } of unit.moduleNames) {
      if (followed) await this.enterByName(name, reached, false);
      else if (this.pathsFor(name.split('.', 2).join('.'), null, way).length > 0)
        this.dynamic.push({ in: 'package', path, line, how: 'names modules that were not followed' });
    }
  }

  async finish(): Promise<this> {
    for (let next = 0; next < this.pending.length || this.guesses.length > 0;) {
      await breathe();
      if (next < this.pending.length) await this.visit(this.pending[next++]!);
      else
        for (const [holder, method, from] of this.guesses.splice(0)) this.arrive(holder.path, method, from, holder.way);
    }
    // Python's import machinery calls a module's hook, but for no name that would make it load anything.
    for (const [path, units] of this.reached) {
      const {
        exports,
        units: [module],
      } = await this.links(path);
      for (const hook of exports.get('__getattr__') ?? [])
        if ('unit' in hook) this.arrive(path, hook.unit, units.get(module!) ?? [...units.values()][0]!, 'import');
    }
    return this;
  }
}
