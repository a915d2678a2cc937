import { posix } from 'node:path';
import { textOf } from '../../../archive/entry';
import { oncePer } from '../../../model/once';
import { withoutProse } from '../prose';
import { push, readSource } from '../read-source';
import {
  type Declaration,
  type Member,
  type Scope,
  type Sources,
  type Spot,
  acyclic,
  declaration,
  inheritingFingerprint,
  inheritingScope,
  lazily,
  memberOf,
} from '../surface';
import { readCommonJs } from './commonjs';
import { type Binding, type Container, emptyContainer } from './container';
import { isDeclarationFile, locate } from './files';
import { mergeDeclarations, mergeScopes } from './merge';
import { readContainer } from './outline';

/** A container with those around it, innermost first. */
type Chain = readonly Container[];

/** Without any of these, all that a file exports is declared in it. */
const PASSES_ON =
  /^\s*export\s*(?:type\s*)?(?:\*|\{\s*[^\s}]|=|import\b|default\s+[\w$]+\s*;?$)|\bimport\(|\bexports\b|<reference\s+path|\bdeclare\s+(?:module|global)\b/m;
const TYPE_NAME = String.raw`\s*(?:(?:Promise|Array|Readonly|ReadonlyArray)<)?([\w$]+)`;
const TAKEN = new RegExp(String.raw`:(?<=(?:[\w$>]\(|\([^(){};]{0,400},)\s*[\w$]+\??\s*:)${TYPE_NAME}`, 'g');
const RETURNED = new RegExp(String.raw`\)\s*:${TYPE_NAME}`, 'g');
const REFERENCE = /^\/\/\/\s*<reference\s+path\s*=\s*["']([^"']+)/gm;

const unknownAt = (spot: Spot) => memberOf(declaration('unknown', spot));

/** Tells, for both sides, whether a file is unchanged and so is all that it exports. */
export function settledFiles({ entries, isUnchanged }: Sources): (path: string) => boolean {
  return acyclic(false, (path) => isUnchanged(path) && !PASSES_ON.test(textOf(entries.get(path)!)));
}

/** One side's modules, read on demand, and the lookup of names across them. */
export class Program {
  /** The `declare module` blocks of every file that was reached, and its globals under `global`. */
  readonly ambient = new Map<string, Chain[]>();
  private readonly reached = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly isSettled: (path: string) => boolean,
  ) {}

  private readonly fileAt = acyclic<Container | null>(null, (path) => {
    const typed = path.endsWith('ts');
    const reading = {
      sources: this.sources,
      path,
      firstLine: 1,
      typed,
      grammar: typed ? 'typescript' : 'javascript',
    } as const;
    const read = readSource(this.sources, path, reading.grammar, (root, text) => {
      const container = readContainer(root, reading, isDeclarationFile(path));
      if (!typed) readCommonJs(root, text, container, reading);
      return container;
    });
    return read ?? { ...emptyContainer(path), open: true };
  });

  private textAt(path: string): string {
    return textOf(this.sources.entries.get(path)!);
  }

  /** Collects the ambient declarations of a file and of all that it refers to. */
  reach(path: string): void {
    if (this.reached.has(path) || !isDeclarationFile(path)) return;
    this.reached.add(path);
    const file = this.fileAt(path)!;
    if (!file.isModule && file.exports.size > 0) push(this.ambient, 'global', [file]);
    for (const [name, blocks] of file.ambient) for (const block of blocks) push(this.ambient, name, [block, file]);
    for (const [, target] of this.textAt(path).matchAll(REFERENCE)) {
      const referred = locate(this.sources, posix.join(posix.dirname(path), target!), true);
      if (referred) this.reach(referred);
    }
  }

  isScript(path: string): boolean {
    return isDeclarationFile(path) && !this.fileAt(path)!.isModule;
  }

  fileMember(path: string): Member {
    return {
      path,
      line: 1,
      settled: this.isSettled(path) ? path : null,
      resolve: () => this.moduleOf(this.fileAt(path)!)([]),
    };
  }

  readonly ambientMember = acyclic<Member | undefined>(undefined, (name) => {
    const chains = this.ambient.get(name);
    const resolve = lazily(() => mergeDeclarations(chains!.map(([block, ...outer]) => this.moduleOf(block!)(outer))));
    return chains && { path: chains[0]![0]!.path, line: 1, settled: null, resolve };
  });

  private readonly moduleOf = oncePer((container: Container) => {
    let outer: Chain = [];
    const spot = { path: container.path, line: 1 };
    const module = acyclic(declaration('unknown', spot), () => {
      const scope = this.scopeOf([container, ...outer]);
      const own = declaration('module', spot, { scope: () => scope });
      if (!container.assigned) return own;
      const assigned = this.follow(container.assigned, [container, ...outer]).resolve();
      return {
        ...assigned,
        kind: assigned.kind === 'unknown' ? 'module' : assigned.kind,
        fingerprint: () => null,
        scope: lazily(() => mergeScopes([assigned.scope(), scope])),
      };
    });
    return (around: Chain): Declaration => {
      outer = around;
      return module('');
    };
  });

  private importedModule(from: string, importer: string): Member | undefined {
    if (!from.startsWith('.')) return this.ambientMember(from);
    const path = locate(this.sources, posix.join(posix.dirname(importer), from), importer.endsWith('ts'));
    return path === undefined ? undefined : this.fileMember(path);
  }

  private scopeOf(chain: Chain): Scope {
    const container = chain[0]!;
    const stars = lazily(() =>
      container.stars.map((from) => this.importedModule(from, container.path)?.resolve().scope()),
    );
    const names = acyclic<string[]>([], () => [
      ...container.exports.keys(),
      ...stars().flatMap((star) => star?.names().filter((name) => name !== 'default') ?? []),
    ]);
    const find = acyclic<Member | undefined>(undefined, (name) => {
      const bindings = container.exports.get(name);
      return bindings
        ? this.followAll(bindings, chain)
        : stars()
            .map((star) => star?.find(name))
            .find(Boolean);
    });
    const doubt = acyclic<string | null>(null, (name) => {
      if (container.open) return 'not all exports could be listed';
      return (
        stars()
          .map((star) => (star ? star.doubt(name) : 'it may come from another package, through export *'))
          .find(Boolean) ?? null
      );
    });
    return { names: () => names(''), find, doubt };
  }

  /** Null while a lookup is under way, which a name that leads back to itself then meets. */
  private readonly members = new Map<Binding[], Member | null>();

  private followAll(bindings: Binding[], chain: Chain): Member {
    const [path, { line }] = [chain[0]!.path, bindings[0]!];
    if (this.members.has(bindings)) return this.members.get(bindings) ?? unknownAt({ path, line });
    this.members.set(bindings, null);
    const parts = bindings.map((binding) => this.follow(binding, chain));
    let member = parts[0]!;
    if (parts.length > 1) {
      const settled = parts.every((part) => part.settled !== null) ? parts.map((part) => part.settled).join() : null;
      const merged = acyclic(declaration('unknown', member), () =>
        mergeDeclarations(parts.map((part) => part.resolve())),
      );
      member = { path, line, settled, resolve: () => merged('') };
    } else if (member.path !== path) member = { ...member, path, line };
    this.members.set(bindings, member);
    return member;
  }

  private lookUp(dotted: string, chain: Chain): Member | undefined {
    const [first = '', ...rest] = dotted.split('.');
    const depth = chain.findIndex((container) => container.locals.has(first));
    const start = depth < 0 ? undefined : this.followAll(chain[depth]!.locals.get(first)!, chain.slice(depth));
    return rest.reduce((member, name) => member?.resolve().scope()?.find(name), start);
  }

  private follow(binding: Binding, chain: Chain): Member {
    const [{ path }, { line }] = [chain[0]!, binding];
    if ('alias' in binding) return this.lookUp(binding.alias, chain) ?? unknownAt({ path, line });
    if ('declared' in binding) {
      const { shape, declared } = binding;
      const settled = shape?.bases.length === 0 && !declared.deprecated ? shape.source : null;
      return { path, line, settled, resolve: lazily(() => this.complete(binding, chain)) };
    }
    const unknown = unknownAt({ path, line });
    const module = this.importedModule(binding.from, path);
    if (!module || binding.name === '*') return module ?? unknown;
    const target = () => module.resolve().scope()?.find(binding.name) ?? unknown;
    if (module.settled === null) return target();
    return { path, line, settled: `${module.settled}#${binding.name}`, resolve: () => target().resolve() };
  }

  private complete({ declared, shape, body }: Extract<Binding, { declared: unknown }>, chain: Chain): Declaration {
    if (body) return { ...declared, scope: lazily(() => this.scopeOf([body(), ...chain])) };
    const flow = declared.kind === 'interface' ? lazily(() => this.flowOf(declared, chain[0]!)) : undefined;
    if (!shape) return { ...declared, flow };
    const bases = lazily(() => shape.bases.map((base) => this.lookUp(base, chain) ?? unknownAt(declared)));
    const scope = lazily(() => inheritingScope(shape.members(), () => bases().map((base) => base.resolve())));
    return { ...declared, flow, scope, fingerprint: inheritingFingerprint(shape.source, bases) };
  }

  /** The names of the types that a file's functions take, and of those that they return. */
  private readonly flowsAt = acyclic({ input: new Set<string>(), output: new Set<string>() }, (path) => {
    const text = withoutProse(path, this.textAt(path));
    const names = (pattern: RegExp) => new Set([...text.matchAll(pattern)].map(([, name]) => name!));
    return { input: names(TAKEN), output: names(RETURNED) };
  });

  private flowOf(declared: Declaration, { locals }: Container): { input: boolean; output: boolean } {
    const [name = ''] =
      [...locals].find(([, bindings]) => bindings.some((each) => 'declared' in each && each.declared === declared)) ??
      [];
    const { input, output } = this.flowsAt(declared.path);
    return { input: input.has(name), output: output.has(name) };
  }
}
