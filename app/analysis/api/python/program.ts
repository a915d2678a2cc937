import { textOf } from '../../../archive/entry';
import { oncePer } from '../../../model/once';
import { readSource } from '../read-source';
import {
  type Declaration,
  type Member,
  type Scope,
  type Sources,
  acyclic,
  declaration,
  inheritingFingerprint,
  inheritingScope,
  lazily,
  memberOf,
} from '../surface';
import { type ModuleFiles, modulesOf } from './modules';
import { type Binding, type Outline, emptyOutline, readModule } from './outline';
import { membersOfStandardBase } from './standard-bases';

const ON_EVERY_OBJECT =
  /^__(?:init|new|repr|str|eq|ne|lt|le|gt|ge|hash|reduce|reduce_ex|getstate|setattr|delattr|getattribute|dir|format|sizeof|init_subclass|subclasshook|doc|class|dict|module)__$/;

const isDunder = (name: string) => /^__\w+__$/.test(name);

/** One side's modules, read on demand, and the lookup of names across them. */
export class Program {
  readonly modules: Map<string, ModuleFiles>;

  constructor(private readonly sources: Sources) {
    this.modules = modulesOf(sources.entries);
  }

  /** A module's source with its stub laid over it. */
  private readonly outlineOf = oncePer(({ paths, path, compiled }: ModuleFiles): Outline => {
    const parts = paths.map((each) =>
      readSource(this.sources, each, 'python', (root, text) => readModule(root, text, each, this.sources)),
    );
    const read = parts.filter((part) => part !== null);
    const isOpaque = read.length < parts.length || (compiled && !paths.some((each) => each.endsWith('.py')));
    const lists = read.flatMap((part) => (part.all ? [part.all] : []));
    for (const part of read) for (const binding of part.bindings.values()) this.pathOfBinding.set(binding, part.path);
    return {
      ...emptyOutline(path),
      bindings: new Map(read.flatMap((part) => [...part.bindings])),
      stars: read.flatMap((part) => part.stars),
      all: lists.length > 0 ? new Set(lists.flatMap((list) => [...list])) : null,
      mayMake: (name) => isOpaque || read.some((part) => part.mayMake(name)),
    };
  });

  private readonly pathOfBinding = new Map<Binding, string>();

  /** Unchanged, and judging by its text, all that it offers is defined in it. */
  private readonly isSettled = oncePer(({ paths, isPackage, compiled }: ModuleFiles) => {
    if (isPackage || compiled || !paths.every(this.sources.isUnchanged)) return false;
    return paths.every((path) => {
      const text = textOf(this.sources.entries.get(path)!);
      const listed = /^__all__[^=\n]*=\s*[[(]([^\])]*)/m.exec(text)?.[1]?.match(/\w+/g);
      if (!listed) return !/^from \S+ import \*|^class \w+\([^)]*\b_\w/m.test(text);
      const defined = new Set(text.match(/(?<=^(?:class|def|async def) )\w+|^\w+(?= *[:=])/gm));
      return listed.every((name) => defined.has(name));
    });
  });

  readonly moduleMember = acyclic<Member | undefined>(undefined, (name) => {
    const files = this.modules.get(name);
    if (!files) return undefined;
    const spot = { path: files.path, line: 1 };
    const resolve = lazily(() => declaration('module', spot, { scope: lazily(() => this.moduleScope(name, files)) }));
    return { ...spot, settled: this.isSettled(files) ? files.paths.join() : null, resolve };
  });

  private absolute(from: string, importer: string): string {
    const dots = /^\.*/.exec(from)![0].length;
    if (dots === 0) return from;
    const parts = importer.split('.');
    const kept = parts.length - dots + (this.modules.get(importer)?.isPackage ? 1 : 0);
    return [...parts.slice(0, Math.max(0, kept)), from.slice(dots)].filter(Boolean).join('.');
  }

  private moduleScope(module: string, files: ModuleFiles): Scope {
    const outline = this.outlineOf(files);
    const stars = lazily(() =>
      outline.stars.map((from) => this.moduleMember(this.absolute(from, module))?.resolve().scope()),
    );
    const child = (name: string) => this.moduleMember(module ? `${module}.${name}` : name);
    // A `tests` package holds the project's own tests; a `test` module is often offered to users.
    const isTests = (name: string) =>
      name === 'conftest' || (name === 'tests' && !child(name)!.path.endsWith('/tests.py'));
    const isOffered = ([name, binding]: [string, Binding]) => {
      if (binding.incidental || (name.startsWith('_') && name !== '__version__')) return false;
      // An import is an offer only where a package gathers its own names, or where it is spelt `x as x`.
      return (
        'declared' in binding ||
        binding.reexported ||
        (files.isPackage && binding.name !== null && this.modules.has(this.absolute(binding.from, module)))
      );
    };
    const names = acyclic<string[]>([], () => [
      ...[...files.children].filter((name) => !name.startsWith('_') && !isTests(name)),
      ...(outline.all ?? [
        ...[...outline.bindings].filter(isOffered).map(([name]) => name),
        ...(files.isPackage ? stars().flatMap((star) => star?.names() ?? []) : []),
      ]),
    ]);
    const find = acyclic<Member | undefined>(undefined, (name) => {
      const binding = outline.bindings.get(name);
      // A submodule can be imported whatever the package binds to its name.
      if (files.children.has(name) && (!binding || 'from' in binding)) return child(name);
      return binding
        ? this.follow(binding, module)
        : stars()
            .map((star) => star?.find(name))
            .find(Boolean);
    });
    const doubt = acyclic<string | null>(null, (name) => {
      if (outline.mayMake(name) || outline.all?.has(name)) return 'the module makes names at run time';
      return (
        stars()
          .map((star) => (star ? star.doubt(name) : 'it may come from another package, through import *'))
          .find(Boolean) ?? null
      );
    });
    return { names: () => names(''), find, doubt };
  }

  private lookUp(dotted: string, module: string): Member | undefined {
    return dotted.split('.').reduce((member, name) => member?.resolve().scope()?.find(name), this.moduleMember(module));
  }

  private readonly members = new Map<Binding, Member>();

  private follow(binding: Binding, module: string): Member {
    const spot = {
      path:
        'declared' in binding
          ? binding.declared.path
          : (this.pathOfBinding.get(binding) ?? this.modules.get(module)!.path),
      line: binding.line,
    };
    const unknown = declaration('unknown', spot);
    if (!this.members.has(binding)) {
      const source = 'from' in binding ? this.moduleMember(this.absolute(binding.from, module)) : undefined;
      const resolve = acyclic(unknown, () => {
        if ('declared' in binding) return this.complete(binding, module);
        return (binding.name === null ? source : source?.resolve().scope()?.find(binding.name))?.resolve() ?? unknown;
      });
      const settled = source?.settled && 'from' in binding ? `${source.settled}#${binding.name}` : null;
      this.members.set(binding, { ...spot, settled, resolve: () => resolve('') });
    }
    return this.members.get(binding)!;
  }

  private complete({ declared, shape, alias }: Extract<Binding, { declared: unknown }>, module: string): Declaration {
    if (alias !== undefined) return this.lookUp(alias, module)?.resolve() ?? { ...declared, kind: 'unknown' };
    if (!shape) return declared;
    const bases = lazily(() =>
      shape.bases.map((name) => {
        const base = this.lookUp(name, module);
        if (base?.resolve().kind === 'class') return base;
        const members = membersOfStandardBase(name);
        const doubt = (member: string) => (members?.test(member) ? `${name} may provide it` : null);
        const scope = members ? { names: () => [], find: () => undefined, doubt } : null;
        return memberOf(declaration('unknown', declared, { scope: () => scope }));
      }),
    );
    const scope = lazily(() =>
      inheritingScope(this.classScope(shape.body(), module), () => bases().map((base) => base.resolve())),
    );
    return { ...declared, scope, fingerprint: inheritingFingerprint(shape.source, bases) };
  }

  private classScope({ bindings, mayMake }: Outline, module: string): Scope {
    const isOffered = ([name, binding]: [string, Binding]) =>
      !binding.incidental &&
      'declared' in binding &&
      (!name.startsWith('_') ||
        (isDunder(name) && (binding.declared.kind === 'function' || binding.alias !== undefined)));
    return {
      names: () => [...bindings].filter(isOffered).map(([name]) => name),
      find: (name) => (bindings.has(name) ? this.follow(bindings.get(name)!, module) : undefined),
      doubt: (name) =>
        ON_EVERY_OBJECT.test(name)
          ? 'every object has it'
          : mayMake(name)
            ? 'the class makes members at run time'
            : null,
    };
  }
}
