import { addTo } from '../../../model/multimap';
import { beside } from '../../loading';
import { acyclic, inTurn, lazily, reachedFrom } from '../../lookups';
import {
  type ApiSources,
  COMPUTED_NAMES,
  type Declaration,
  type Scope,
  type ScopedName,
  type Spot,
  declaration,
  descend,
  inheritingFingerprint,
  inheritingScope,
  lazyName,
  nameFor,
  scopeOfNames,
  unknownAt,
} from '../../surface';
import {
  type Bound,
  type DeclarationBlock,
  type Described,
  type FileOutline,
  emptyFileOutline,
} from '../outline/model';
import { filesAt, isDeclarationFile, isTyped, resolveImport } from '../resolve';
import { declarationOf, mergeDeclarations, mergeNames, mergeScopes } from './declarations';

const MODULES = /^(?:node:)?(?:events|stream|http|net)$/;
const SAYS_INTERNAL = /^_.*(?:secret|internal|private)|do_?not_?use/i;
const CLASSES = /^(?:(?:Type|Range|Syntax)?Error|Map|Set|Array|Promise|Object|EventTarget)$/;

/** The Node that runs Tare says which members untyped JavaScript inherits from Node's own classes. */
function reflected(value: unknown, spot: Spot): ScopedName {
  const holders = [Object(value), Object((value as { prototype?: unknown } | undefined)?.prototype)] as object[];
  const find = (name: string) => {
    const holder = holders.find((each) => name in each);
    return holder && reflected(Object.getOwnPropertyDescriptor(holder, name)?.value, spot);
  };
  return nameFor(declaration('unknown', spot, { scope: () => ({ names: () => [], find, doubt: () => null }) }));
}

function builtInModule(name: string, importer: string): ScopedName | undefined {
  if (isTyped(importer) || !MODULES.test(name)) return undefined;
  return reflected(process.getBuiltinModule(name), { path: importer, line: 1 });
}

function builtInClass(name: string, spot: Spot): ScopedName | undefined {
  return isTyped(spot.path) || !CLASSES.test(name) ? undefined : reflected(Reflect.get(globalThis, name), spot);
}

/** A block in its place. Files with the same content share an outline, so nothing is remembered by the block itself. */
interface Placed {
  path: string;
  block: DeclarationBlock;
  outer: Placed | null;
  file: FileOutline;
  /** Null while a lookup is under way, which a name that leads back to itself then meets. */
  followed: Map<Bound[], ScopedName | null>;
}

export const NOT_LISTED = 'not all exports could be listed';

export const isCode = (path: string): boolean => /\.[cm]?[jt]sx?$/.test(path);
const within = (outer: Placed, block: DeclarationBlock): Placed => ({ ...outer, block, outer, followed: new Map() });

/** One side's modules, read on demand, and the lookup of names across them. */
export class NpmProgram {
  /** The `declare module` blocks of every file that was reached, and its globals under `global`. */
  readonly ambient = new Map<string, Placed[]>();
  private readonly reached = new Set<string>();
  private readonly modules = new Map<string, ScopedName>();

  constructor(
    private readonly sources: ApiSources,
    private readonly isSettled: (path: string) => boolean,
  ) {}

  private readonly fileAt = acyclic<Placed, string>(null!, async (path) => {
    const file = ((await this.sources.outline(path)) as FileOutline | null) ?? { ...emptyFileOutline(), open: true };
    return { path, block: file, outer: null, file, followed: new Map() };
  });

  /** Collects the ambient declarations of a file and of all that it refers to. */
  async reach(start: string): Promise<void> {
    await reachedFrom(start, async (path) => {
      if (this.reached.has(path) || !isDeclarationFile(path)) return [];
      this.reached.add(path);
      const placed = await this.fileAt(path);
      const { isModule, exports, ambient, references } = placed.file;
      if (!isModule && exports.size > 0) addTo(this.ambient, 'global', placed);
      for (const [name, block] of ambient) addTo(this.ambient, name, within(placed, block));
      const referred = references.flatMap(
        (target) => filesAt(this.sources.files, beside(path, target), 'types')[0] ?? [],
      );
      this.sources.prepare(referred);
      return referred;
    });
  }

  /** In a module, `declare module` only adds to the types of another package. */
  declaredModules(): string[] {
    return [...this.ambient].flatMap(([name, blocks]) => (blocks.some(({ file }) => !file.isModule) ? name : []));
  }

  async isScript(path: string): Promise<boolean> {
    return isDeclarationFile(path) && !(await this.fileAt(path)).block.isModule;
  }

  private moduleName(key: string, spot: Spot, settled: string | null, blocks: () => Promise<Placed[]>): ScopedName {
    const merged = async () => mergeDeclarations(await inTurn(await blocks(), (placed) => this.moduleOf(placed)));
    if (!this.modules.has(key)) this.modules.set(key, lazyName(spot, merged, settled));
    return this.modules.get(key)!;
  }

  fileName(path: string): ScopedName {
    return this.moduleName(`file ${path}`, { path, line: 1 }, this.isSettled(path) ? path : null, async () => [
      await this.fileAt(path),
    ]);
  }

  ambientName(name: string): ScopedName | undefined {
    const blocks = this.ambient.get(name);
    return blocks && this.moduleName(`ambient ${name}`, { path: blocks[0]!.path, line: 1 }, null, async () => blocks);
  }

  private async moduleOf(placed: Placed): Promise<Declaration> {
    const { block, path } = placed;
    const scope = this.scopeOf(placed);
    if (!block.assigned)
      return declaration('module', { path, line: 1 }, { scope: () => scope, callable: block.open ? null : false });
    const assigned = await (await this.follow(block.assigned, placed)).resolve();
    const isUnknown = assigned.kind === 'unknown';
    const unlisted = isUnknown ? scopeOfNames(new Map(), () => NOT_LISTED) : null;
    return {
      ...assigned,
      ...(isUnknown && { path, line: block.assigned.line }),
      kind: isUnknown || (assigned.kind === 'value' && assigned.callable === false) ? 'module' : assigned.kind,
      fingerprint: () => null,
      scope: acyclic<Scope | null>(null, async () => {
        const own =
          (await assigned.scope()) ?? (assigned.type && (await (await assigned.typeNamed?.(assigned.type))?.scope()));
        return mergeScopes([own || unlisted, scope]);
      }),
    };
  }

  /** Whether a file has imports or exports of its own, and does not assign its one export. */
  async hasModuleSyntax(path: string): Promise<boolean> {
    const { block } = await this.fileAt(path);
    return block.isModule && !block.assigned;
  }

  private importedPath(from: string, importer: string): string | undefined {
    return resolveImport(this.sources.files, from, importer, isTyped(importer) ? 'types' : 'import').find(isCode);
  }

  private importedModule(from: string, importer: string): ScopedName | undefined {
    const path = this.importedPath(from, importer);
    return path === undefined ? (this.ambientName(from) ?? builtInModule(from, importer)) : this.fileName(path);
  }

  /** For each name that `export *` brings, however many files lie between: how to find it. */
  private async starredBy(start: Placed) {
    const owners = new Map<string, () => ReturnType<Scope['find']>>();
    let doubt: string | null = null;
    const reached = await reachedFrom(start, async ({ block, path }) => {
      const paths = block.stars.map((from) => this.importedPath(from, path));
      this.sources.prepare(paths.filter((each) => each !== undefined));
      const next = await inTurn(paths.entries(), async ([at, own]) =>
        own === undefined ? this.ambient.get(block.stars[at]!) : [await this.fileAt(own)],
      );
      if (next.includes(undefined)) doubt ??= 'it may come from another package, through export *';
      return next.flatMap((blocks) => blocks ?? []);
    });
    for (const placed of reached.slice(1)) {
      const { exports, assigned, open } = placed.block;
      if (open) doubt ??= NOT_LISTED;
      for (const [name, bounds] of exports)
        if (name !== 'default' && !owners.has(name)) owners.set(name, () => this.followAll(bounds, placed));
      const scope = assigned && (await (await (await this.follow(assigned, placed)).resolve()).scope());
      for (const name of (await scope?.names()) ?? []) if (!owners.has(name)) owners.set(name, () => scope!.find(name));
    }
    return { owners, doubt: doubt as string | null };
  }

  private scopeOf(placed: Placed): Scope {
    const { exports, open, computed } = placed.block;
    const nothing: Awaited<ReturnType<typeof this.starredBy>> = { owners: new Map(), doubt: null };
    const starred = acyclic(nothing, () => this.starredBy(placed));
    return {
      names: async () => [...exports.keys(), ...(await starred()).owners.keys()],
      find: async (name) => {
        const found = await (exports.has(name)
          ? this.followAll(exports.get(name)!, placed)
          : (await starred()).owners.get(name)?.());
        return found && SAYS_INTERNAL.test(name) ? { ...found, unadvertised: true } : found;
      },
      doubt: async (name) => {
        if (open) return NOT_LISTED;
        if (!computed) return (await starred()).doubt;
        const text = this.sources.files.text(placed.path) ?? '';
        return [`'${name}'`, `"${name}"`].some((quoted) => text.includes(quoted)) ? NOT_LISTED : COMPUTED_NAMES;
      },
    };
  }

  private async followAll(bounds: Bound[], placed: Placed): Promise<ScopedName> {
    const [{ path, followed }, { line }] = [placed, bounds[0]!];
    if (followed.has(bounds)) return followed.get(bounds) ?? unknownAt({ path, line });
    followed.set(bounds, null);
    // Gives the stack back, since a chain of aliases can be as long as the file.
    await Promise.resolve();
    const merged = mergeNames(await inTurn(bounds, (bound) => this.follow(bound, placed)));
    const found = bounds.length > 1 || merged.path !== path ? { ...merged, path, line } : merged;
    followed.set(bounds, found);
    return found;
  }

  private async lookUp(dotted: string, from: Placed): Promise<ScopedName | undefined> {
    const [first = '', ...rest] = dotted.split('.');
    let placed: Placed | null = from;
    while (placed && !placed.block.locals.has(first)) placed = placed.outer;
    return placed ? descend(await this.followAll(placed.block.locals.get(first)!, placed), rest) : undefined;
  }

  private async follow(bound: Bound, placed: Placed): Promise<ScopedName> {
    const spot = { path: placed.path, line: bound.line };
    if ('alias' in bound) return (await this.lookUp(bound.alias, placed)) ?? unknownAt(spot);
    if ('described' in bound) {
      const settled = bound.bases || bound.body ? null : bound.described;
      return { ...spot, settled, resolve: lazily(() => this.complete(bound, spot, placed)) };
    }
    const module = this.importedModule(bound.from, placed.path);
    if (!module || bound.name === '*') return module ?? unknownAt(spot);
    const target = async () => (await descend(module, [bound.name])) ?? unknownAt(spot);
    if (module.settled === null) return target();
    return lazyName(spot, async () => (await target()).resolve(), `${module.settled}#${bound.name}`);
  }

  /** The class or interface that a type names, past `typeof`, `Promise` and a choice of nothing. */
  private async typeNamed(type: string, placed: Placed): Promise<Declaration | undefined> {
    const bare = type.replace(/ \| (?:undefined|null)\b/g, '').replace(/^(?:Promise|Readonly|Partial)<(.*)>$/, '$1');
    const name = /^(?:typeof )?([\w$.]+)(?:<.*>)?$/.exec(bare)?.[1];
    return name === undefined ? undefined : (await this.lookUp(name, placed))?.resolve();
  }

  private complete(bound: Extract<Bound, { described: string }>, spot: Spot, placed: Placed): Declaration {
    const described = JSON.parse(bound.described) as Described;
    const declared = declarationOf(described, spot, (type) => this.typeNamed(type, placed));
    if (declared.kind === 'interface') declared.flow = bound.flow;
    const { result } = bound;
    if (result)
      declared.result = lazily(async () => (await this.follow(result.assigned!, within(placed, result))).resolve());
    if (declared.kind === 'unknown' || !(described.members ?? bound.body ?? declared.kind === 'function'))
      return declared;
    const bases = acyclic<ScopedName[]>([], () =>
      inTurn(
        bound.bases ?? [],
        async (base) => (await this.lookUp(base, placed)) ?? builtInClass(base, spot) ?? unknownAt(spot),
      ),
    );
    const assigned = scopeOfNames(new Map(), (name) =>
      placed.file.assignedProperties.has(name) ? 'it may be assigned at run time' : null,
    );
    const scope = lazily(() => {
      const body = bound.body ? this.scopeOf(within(placed, bound.body)) : null;
      return inheritingScope(mergeScopes([declared.scope() as Scope | null, assigned, body])!, bases);
    });
    return { ...declared, scope, ...(!bound.body && { fingerprint: inheritingFingerprint(bound.described, bases) }) };
  }
}
