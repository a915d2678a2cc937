import { onceEach } from '../../../model/once';
import { acyclic, inTurn, lazily, reachedFrom } from '../../lookups';
import {
  type ApiSources,
  type Declaration,
  MAX_ANCESTORS,
  type Scope,
  type ScopedName,
  type Spot,
  declaration,
  descend,
  inheritingFingerprint,
  inheritingScope,
  nameFor,
  scopeOfNames,
} from '../../surface';
import { type ModuleFiles, absoluteModule } from '../resolve';
import { type Binding, type Meaning, type Namespace, unpackFunction, unpackNamespace } from '../outline/model';
import { type Ancestor, generatedConstructor, membersOfStandardBase } from './constructors';
import { expressionText, functionOf, isProperty } from './declarations';

const ON_EVERY_OBJECT =
  /^__(?:init|new|repr|str|eq|ne|lt|le|gt|ge|hash|reduce|reduce_ex|getstate|setattr|delattr|getattribute|dir|format|sizeof|init_subclass|subclasshook|doc|class|dict|module)__$/;

/** A binding with its place. */
interface Placed extends Binding, Spot {
  module: string;
  inClass: boolean;
  /** Each is set when it is first asked for. Most names are never resolved, and so leave little in memory. */
  settled: ScopedName['settled'] | undefined;
  declared: ScopedName['resolve'] | undefined;
}

function placed({ line, incidental, meaning }: Binding, above: Spot, module: string, inClass: boolean): Placed {
  return {
    line: above.line + line,
    incidental,
    meaning,
    path: above.path,
    module,
    inClass,
    settled: undefined,
    declared: undefined,
  };
}

/** A module's source with its stub laid over it. */
interface ModuleNames {
  module: string;
  bindings: Map<string, Placed>;
  stars: string[];
  all: Set<string> | null;
  mayMake(name: string): boolean;
}

const mayMakeIn = ({ makes }: Namespace, name: string) => makes === 'any' || makes.includes(name);

function isOfferedByClass(name: string, { incidental, meaning }: Binding): boolean {
  if (incidental || meaning.kind === 'import') return false;
  if (!name.startsWith('_')) return true;
  if (!/^__\w+__$/.test(name)) return false;
  return meaning.kind === 'function' ? !isProperty(unpackFunction(meaning.packed).overloads[0]!) : 'alias' in meaning;
}

/** One side's modules, read on demand, and the lookup of names across them. */
export class PythonProgram {
  /** Each class of the package, as its constructor needs it. */
  private readonly lineages = new WeakMap<Declaration, () => Promise<Ancestor[]> | Ancestor[]>();

  constructor(
    private readonly sources: ApiSources,
    readonly modules: Map<string, ModuleFiles>,
    private readonly isSettled: (module: string) => boolean,
  ) {}

  private readonly namesIn = acyclic<ModuleNames, string>(null!, async (module) => {
    const { paths, compiled } = this.modules.get(module)!;
    const parts = await inTurn(paths, async (path) => ({
      path,
      own: (await this.sources.outline(path)) as Namespace | null,
    }));
    const read = parts.flatMap(({ own }) => own ?? []);
    const isOpaque = read.length < parts.length || (compiled !== null && !paths.some((each) => each.endsWith('.py')));
    const bindings = new Map<string, Placed>();
    for (const { path, own } of parts)
      for (const [name, binding] of own?.bindings ?? [])
        bindings.set(name, placed(binding, { path, line: 0 }, module, false));
    return {
      module,
      bindings,
      stars: read.flatMap((part) => part.stars).map((from) => absoluteModule(this.modules, from, module)),
      all: read.some((part) => part.all) ? new Set(read.flatMap((part) => part.all ?? [])) : null,
      mayMake: (name) => isOpaque || read.some((part) => mayMakeIn(part, name)),
    };
  });

  readonly moduleName = onceEach((name: string): ScopedName | undefined => {
    const files = this.modules.get(name);
    if (!files) return undefined;
    const spot = { path: files.path, line: 1 };
    const resolve = lazily(() => declaration('module', spot, { scope: lazily(() => this.moduleScope(name, files)) }));
    return { ...spot, settled: this.isSettled(name) ? name : null, resolve };
  });

  /** The public names that a module binds itself, and its public submodules. */
  private ownNames({ module, all, bindings }: ModuleNames): string[] {
    const { children, isPackage } = this.modules.get(module)!;
    // A `tests` package holds the project's own tests; a `test` module is often offered to users.
    const isTests = (name: string) =>
      name === 'conftest' || (name === 'tests' && !this.child(module, name)!.path.endsWith('/tests.py'));
    const isOffered = ([name, { incidental, meaning }]: [string, Placed]) => {
      if (incidental || (name.startsWith('_') && name !== '__version__')) return false;
      // An import is an offer only where a package gathers its own names, or where it is spelt `x as x`.
      if (meaning.kind !== 'import' || meaning.reexported) return true;
      return isPackage && meaning.name !== null && this.modules.has(absoluteModule(this.modules, meaning.from, module));
    };
    return [
      ...[...children].filter((name) => !name.startsWith('_') && !isTests(name)),
      ...(all ?? [...bindings].filter(isOffered).map(([name]) => name)),
    ];
  }

  private child(module: string, name: string): ScopedName | undefined {
    return this.moduleName(module ? `${module}.${name}` : name);
  }

  private findOwn(names: ModuleNames, name: string): ScopedName | undefined {
    const { module, bindings } = names;
    const binding = bindings.get(name);
    // A submodule can be imported whatever the package binds to its name.
    if (!this.modules.get(module)!.children.has(name)) return binding && this.follow(binding, names);
    const child = this.child(module, name)!;
    const isOther = binding && binding.meaning.kind !== 'value' && !binding.incidental;
    return isOther ? this.shadowing(binding, child) : child;
  }

  /** A name that is a function or a class to those who look it up, and a module to those who import from it. */
  private shadowing(binding: Placed, child: ScopedName): ScopedName {
    const bound = this.follow(binding);
    const resolve = acyclic<Declaration>(declaration('unknown', binding), async () => {
      const { meaning } = binding;
      const isItself =
        meaning.kind === 'import' &&
        (meaning.name === null || absoluteModule(this.modules, meaning.from, binding.module) === binding.module);
      const [declared, module] = [isItself ? null : await bound.resolve(), await child.resolve()];
      if (declared?.kind === 'function') return { ...declared, scope: module.scope };
      return declared?.kind === 'class' ? declared : module;
    });
    return { ...child, settled: binding.meaning.kind === 'import' ? child.settled : null, resolve };
  }

  /** The module and those whose names `import *` brings to it. `goesOn` says whether to follow a module's own. */
  private starredBy(start: string, goesOn: (module: string, names: ModuleNames) => boolean): Promise<string[]> {
    return reachedFrom(start, async (module) => {
      const names = await this.namesIn(module);
      const next = goesOn(module, names) ? names.stars.filter((star) => this.modules.has(star)) : [];
      this.sources.prepare(next.flatMap((star) => this.modules.get(star)!.paths));
      return next;
    });
  }

  private async moduleScope(start: string, files: ModuleFiles): Promise<Scope> {
    const own = await this.namesIn(start);
    let owners: Map<string, ModuleNames> | undefined;
    const starred = acyclic<ModuleNames[]>([], async () =>
      inTurn(await this.starredBy(start, () => true), this.namesIn),
    );
    const findStarred = (name: string) => (owners!.has(name) ? this.findOwn(owners!.get(name)!, name) : undefined);
    const gatherOwners = async () => {
      const reached = await starred();
      owners = new Map();
      for (const names of reached.toReversed())
        for (const name of [...names.bindings.keys(), ...this.modules.get(names.module)!.children])
          owners.set(name, names);
    };
    return {
      names: async () => {
        const children = [...files.children].flatMap((name) => this.child(start, name)!);
        this.sources.prepare(
          children.filter(({ settled, path }) => settled === null && /\.pyi?$/.test(path)).map(({ path }) => path),
        );
        const offering = await this.starredBy(start, (module, { all }) => !all && this.modules.get(module)!.isPackage);
        return (await inTurn(offering, async (module) => this.ownNames(await this.namesIn(module)))).flat();
      },
      // A large package has a hundred thousand names, and a promise for each would take longer than finding it.
      find: (name) =>
        this.findOwn(own, name) ?? (owners ? findStarred(name) : gatherOwners().then(() => findStarred(name))),
      doubt: async (name) => {
        const reached = await starred();
        if (reached.some(({ mayMake, all }) => mayMake(name) || all?.has(name)))
          return 'the module makes names at run time';
        const isOpen = reached.some(({ stars }) => stars.some((star) => !this.modules.has(star)));
        return isOpen ? 'it may come from another package, through import *' : null;
      },
    };
  }

  private lookUp(dotted: string, module: string): Promise<ScopedName | undefined> {
    return descend(this.moduleName(module), dotted.split('.'));
  }

  /** Whether a dotted name surely stands for something from outside the package. */
  private isForeign(dotted: string, { module, bindings, stars }: ModuleNames): boolean {
    const root = dotted.split('.', 1)[0]!;
    const meaning = bindings.get(root)?.meaning;
    if (this.modules.get(module)!.children.has(root)) return false;
    if (!meaning) return stars.length === 0;
    return meaning.kind === 'import' && !this.modules.has(absoluteModule(this.modules, meaning.from, module));
  }

  private sourceOf(from: string, importer: string): ScopedName | undefined {
    return this.moduleName(absoluteModule(this.modules, from, importer));
  }

  /** All that a binding means, as text. Null where that depends on other names of the package. */
  private contentOf({ meaning, module, inClass }: Placed, around: ModuleNames | undefined): string | null {
    if (meaning.kind === 'function') return meaning.packed;
    if (meaning.kind === 'import') {
      const settled = this.sourceOf(meaning.from, module)?.settled;
      return settled ? `${settled}#${meaning.name}` : null;
    }
    if (meaning.kind !== 'class') return 'alias' in meaning ? null : JSON.stringify([inClass, meaning]);
    return meaning.bases.every((base) => around && this.isForeign(base, around)) ? meaning.body : null;
  }

  private follow(binding: Placed, around?: ModuleNames): ScopedName {
    const { path, line } = binding;
    const resolve = () =>
      (binding.declared ??= acyclic(declaration('unknown', binding), () => this.complete(binding)))();
    return { path, line, settled: (binding.settled ??= this.contentOf(binding, around)), resolve };
  }

  private async typeNamed(type: string, module: string): Promise<Declaration | undefined> {
    const name = /^(?:Optional\[)?([\w.]+)(?:\[[^|]*\])?(?:\]| \| None)?$/.exec(type)?.[1];
    const declared = name === undefined ? undefined : await (await this.lookUp(name, module))?.resolve();
    return declared?.kind === 'class' ? declared : undefined;
  }

  private async complete(binding: Placed): Promise<Declaration> {
    const { meaning, module, inClass } = binding;
    const typeNamed = (type: string) => this.typeNamed(type, module);
    if (meaning.kind === 'function') return { ...functionOf(meaning.packed, binding, inClass), typeNamed };
    if (meaning.kind === 'class') return this.classOf(binding, meaning);
    if (meaning.kind === 'import') {
      const target = await descend(this.sourceOf(meaning.from, module), meaning.name === null ? [] : [meaning.name]);
      return target?.resolve() ?? declaration('unknown', binding);
    }
    const { alias, annotation } = meaning;
    const type = expressionText(annotation, true);
    if (alias === undefined) return declaration('value', binding, { type, typeNamed });
    return (await this.lookUp(alias, module))?.resolve() ?? declaration('unknown', binding, { type });
  }

  private async baseOf(name: string, derived: Placed): Promise<ScopedName> {
    const base = await this.lookUp(name, derived.module);
    if (base && (await base.resolve()).kind === 'class') return base;
    const members = membersOfStandardBase(name);
    const scope =
      members && scopeOfNames(new Map(), (member) => (members.test(member) ? `${name} may provide it` : null));
    return nameFor(declaration('unknown', derived, { scope: () => scope ?? null }));
  }

  private classOf(binding: Placed, meaning: Extract<Meaning, { kind: 'class' }>): Declaration {
    const { bases: names, body, decorators, deprecated } = meaning;
    const bases = acyclic<ScopedName[]>([], () => inTurn(names, (name) => this.baseOf(name, binding)));
    const namespace = lazily(() => unpackNamespace(body));
    const own = lazily(() => this.classScope(namespace(), binding));
    // Python's order of lookup: a base that two classes share comes after both.
    const lineage = acyclic<Ancestor[]>([], async () => {
      const above = await inTurn(
        (await bases()).entries(),
        async ([at, base]) => this.lineages.get(await base.resolve())?.() ?? [names[at]!],
      );
      const self = { spot: binding, decorators, bases: names, namespace: namespace(), scope: own() };
      const all = [self, ...[...new Set(above.flat().toReversed())].toReversed()];
      return all.length > MAX_ANCESTORS ? [...all.slice(0, MAX_ANCESTORS), 'a distant base'] : all;
    });
    const scope = lazily((): Scope => {
      const members = inheritingScope(own(), bases);
      const constructor = acyclic<ScopedName | undefined>(undefined, async () => generatedConstructor(await lineage()));
      const findConstructor = async () => (await constructor()) ?? members.find('__init__');
      return {
        ...members,
        names: async () => [...(await members.names()), ...((await constructor()) ? ['__init__'] : [])],
        find: (name) => (name === '__init__' ? findConstructor() : (own().find(name) ?? members.find(name))),
      };
    });
    const fingerprint = inheritingFingerprint(body, bases);
    const declared = declaration('class', binding, { deprecated, scope, fingerprint });
    this.lineages.set(declared, lineage);
    return declared;
  }

  private classScope(namespace: Namespace, holder: Placed): Scope {
    const bindings = new Map<string, Placed>();
    for (const [name, own] of namespace.bindings) bindings.set(name, placed(own, holder, holder.module, true));
    return {
      names: () => namespace.bindings.filter(([name, own]) => isOfferedByClass(name, own)).map(([name]) => name),
      find: (name) => (bindings.has(name) ? this.follow(bindings.get(name)!) : undefined),
      doubt(name) {
        if (ON_EVERY_OBJECT.test(name)) return 'every object has it';
        // Python looks for special methods on the class itself, past any hook.
        return !name.startsWith('__') && mayMakeIn(namespace, name) ? 'the class makes members at run time' : null;
      },
    };
  }
}
