// Rust's rules: what is public through `pub use`, and what users of a type may rely on.
import { groupedBy } from '../../../model/multimap';
import { oncePer } from '../../../model/once';
import { lazily } from '../../lookups';
import {
  type Declaration,
  type Scope,
  type ScopedName,
  type Terms,
  declaration,
  nameFor,
  unknownAt,
} from '../../surface';
import type { RustItem } from '../outline';
import type { Crate, CrateNode, Found } from './crate';

const KINDS: Partial<Record<RustItem['kind'], Declaration['kind']>> = {
  mod: 'module',
  fn: 'function',
  macro: 'function',
  struct: 'class',
  enum: 'class',
  union: 'class',
  trait: 'class',
};
const SHAPES = { unit: 'no fields', tuple: 'unnamed fields', named: 'named fields' };
const BY_MACRO = 'a macro may declare it';

const spotOf = ({ path, item }: CrateNode) => ({ path, line: item.line });
const featuresOf = (node: CrateNode | null): string[] =>
  node ? [...(node.item.features ?? []), ...featuresOf(node.parent)] : [];

const implAround = ({ parent }: CrateNode) => (parent?.item.kind === 'impl' ? parent : undefined);

/** What code can do with a type, and cannot with an alias of it. */
function demandsOfAlias(item: RustItem): Terms {
  if (item.kind === 'enum') return { 'is now a type alias, from which `use` cannot import a variant': 'breaks' };
  const isConstructor = item.shape !== 'named' && isExhaustive(item);
  return isConstructor ? { 'is now a type alias, which cannot stand for its constructor': 'breaks' } : {};
}

/** Others can build it, or match all of it. */
function isExhaustive({ kind, nonExhaustive, members = [] }: RustItem): boolean {
  return !nonExhaustive && members.every((member) => member.isPublic && (kind !== 'enum' || !member.hidden));
}

export interface Features {
  defaults: Set<string>;
  /** The old side counts every feature that gated a name anywhere, so that a gate which only moved is no news. */
  isOld: boolean;
}

export class RustProgram {
  private readonly gates = new Map<CrateNode, string[]>();

  constructor(
    private readonly crate: Crate,
    private readonly features: Features,
  ) {}

  /** All that can be named from outside the crate, hidden or not. */
  private readonly reachable = lazily(() => {
    const reached = new Set([this.crate.root]);
    for (const holder of reached)
      for (const name of holder.item.kind === 'mod' ? this.namesIn(holder) : [])
        for (const { via, target } of this.publicIn(holder, name)) {
          if (target === 'foreign') continue;
          this.gates.set(target, [
            ...new Set([...(this.gates.get(target) ?? []), ...featuresOf(via), ...(this.gates.get(holder) ?? [])]),
          ]);
          if (!via.item.hidden && !target.item.hidden) reached.add(target);
        }
    return reached;
  });

  private namesIn(start: CrateNode): string[] {
    const [holders, names] = [new Set([start]), new Set<string>()];
    for (const holder of holders) {
      for (const name of holder.children.keys()) names.add(name);
      for (const { via, source } of this.crate.globsOf(holder))
        if (via.item.isPublic && source !== 'foreign') holders.add(source);
    }
    return [...names].filter((name) => name !== '*' && name !== '_');
  }

  private publicIn(holder: CrateNode, name: string): Found[] {
    return this.crate.lookUp(holder, name).filter(({ via }) => via.item.isPublic);
  }

  private moduleScope(module: CrateNode): Scope {
    const isShown = ({ via, target }: Found) => !via.item.hidden && (target === 'foreign' || !target.item.hidden);
    const find = (name: string): ScopedName | undefined => {
      // A type or a module says more than the function that shares its name.
      const isFunction = ({ target }: Found) => Number(target !== 'foreign' && target.item.kind === 'fn');
      const all = this.publicIn(module, name).toSorted((a, b) => isFunction(a) - isFunction(b));
      const { via, target } = all.find(isShown) ?? all[0] ?? {};
      if (!via || !target) return undefined;
      const isOneOfSeveral =
        all.length > 1 &&
        target !== 'foreign' &&
        target.item.kind !== 'mod' &&
        all.every((each) => each.via.item.conditional || (each.target !== 'foreign' && each.target.item.conditional));
      return target === 'foreign' || isOneOfSeveral ? unknownAt(spotOf(via)) : nameFor(this.declarationOf(target));
    };
    return {
      names: () => this.namesIn(module).filter((name) => this.publicIn(module, name).some(isShown)),
      // A macro that is imported with `use` goes without its `!`.
      find: (name) => find(name) ?? find(name.endsWith('!') ? name.slice(0, -1) : `${name}!`),
      doubt: (name) => {
        const sources = this.crate
          .globsOf(module)
          .filter(({ via }) => via.item.isPublic)
          .map(({ source }) => source);
        if (sources.includes('foreign')) return 'it may come from another crate, through a glob';
        const holders = [module, ...(sources as CrateNode[])];
        if (holders.some(({ isUnread }) => isUnread)) return 'the file of its module could not be read';
        return holders.some(({ inMacros }) => inMacros.has(name.replace('!', ''))) && !module.children.has(name)
          ? BY_MACRO
          : null;
      },
    };
  }

  private memberScope(node: CrateNode): Scope {
    const isTrait = node.item.kind === 'trait';
    const own =
      node.item.kind === 'variant'
        ? node.item.members!.map((item) => ({ ...node, item, parent: node }))
        : [...node.children.values()].flat();
    const all = [...own, ...node.impls.flatMap((block) => [...block.children.values()].flat())].filter(
      (each) => each.item.isPublic || (isTrait && each.parent === node),
    );
    // A field and a method may share a name.
    const fields = new Set(own.filter(({ item }) => item.isPublic).map(({ item }) => item.name));
    const members = groupedBy(all, ({ item: { kind, name } }) =>
      kind === 'fn' && !isTrait && fields.has(name) ? `${name}()` : name,
    );
    const derefs = node.impls.some(({ item }) => item.name === 'Deref');
    return {
      names: () =>
        [...members]
          .filter(([, each]) => each.some(({ item, parent }) => !item.hidden && !parent!.item.hidden))
          .map(([name]) => name),
      find: (name) => {
        const [first, second] = members.get(name) ?? members.get(name.replace('()', '')) ?? [];
        return first && (second ? unknownAt(spotOf(first)) : nameFor(this.declarationOf(first)));
      },
      doubt: (name) =>
        this.crate.inMacros.has(name) && this.crate.inMacros.has(node.item.name)
          ? BY_MACRO
          : derefs
            ? 'it may be reached through Deref'
            : null,
    };
  }

  /** A trait with a supertrait that others cannot name cannot be implemented by them. */
  private isSealed(node: CrateNode, seen = new Set([node])): boolean {
    const supertraits = node.item.supertraits!.flatMap((path) => this.crate.resolve(path, node.parent!));
    if (node.item.members?.some(({ required, hidden }) => required && hidden)) return true;
    return supertraits.some(
      (each) =>
        each !== 'foreign' &&
        each.item.kind === 'trait' &&
        !seen.has(each) &&
        (!this.reachable().has(each) || this.isSealed(each, seen.add(each))),
    );
  }

  private offersOf(node: CrateNode, closed: boolean): Terms {
    const { kind, qualifiers = [], derives = [], shape, required } = node.item;
    const traits = [...derives, ...node.impls.map(({ item }) => item.name)].filter(
      (name) => name !== '' && !name.startsWith('!'),
    );
    // A derive of another crate need not implement a trait of its name, and a macro may write the `impl`.
    const isSure = (text: string) =>
      /implements (?:Clone|Copy|Debug|Default|Display|Eq|Error|Hash|Iterator|Ord|PartialEq|PartialOrd)$/.test(text) &&
      !this.crate.inMacros.has(node.item.name);
    const offers: Terms = {};
    for (const text of traits.map((name) => `no longer implements ${name}`))
      offers[text] = isSure(text) ? 'breaks' : 'may-break';
    if (qualifiers.includes('const')) offers['is no longer const'] = 'breaks';
    if (kind === 'fn') offers[qualifiers.includes('async') ? 'is no longer async' : 'is now async'] = 'may-break';
    if (node.parent?.item.kind === 'trait' && !required && !this.isSealed(node.parent))
      offers['no longer has a default'] = 'breaks';
    if (closed) return offers;
    if (kind === 'trait') offers['can no longer be implemented by other crates'] = 'breaks';
    else if (kind === 'enum') offers['can no longer be matched exhaustively'] = 'breaks';
    else if (shape) offers[`can no longer be built or matched whole, with ${SHAPES[shape]}`] = 'breaks';
    return offers;
  }

  private demandsOf(node: CrateNode): Terms {
    const { qualifiers = [], supertraits = [], kind } = node.item;
    this.reachable();
    const owner =
      node.parent?.item.kind === 'impl'
        ? this.crate.resolve(node.parent.item.target!, node.parent.parent!)[0]
        : node.parent;
    const around = [node, owner].flatMap((each) =>
      each && each !== 'foreign' ? [...featuresOf(each), ...(this.gates.get(each) ?? [])] : [],
    );
    const isInline = node.parent?.item.kind === 'impl' || (node.parent && !this.reachable().has(node.parent));
    const gates = this.features.isOld
      ? [...featuresOf(node), ...around]
      : [...(node.item.features ?? []), ...((isInline && node.parent!.item.features) || [])];
    const demands: Terms = {};
    for (const feature of gates)
      demands[`now needs the feature ${feature}`] = this.features.defaults.has(feature) ? 'may-break' : 'breaks';
    // A bound may follow from another, and one that only moved from a type to its method is no news.
    const bounded = [node, implAround(node), this.features.isOld && owner !== 'foreign' ? owner : undefined];
    for (const bound of bounded.flatMap((each) => each?.item.bounds ?? [])) demands[`now needs ${bound}`] = 'may-break';
    if (qualifiers.includes('unsafe')) demands['is now unsafe'] = 'breaks';
    if (kind === 'trait' && (this.features.isOld || !this.isSealed(node)))
      for (const path of supertraits) demands[`now needs ${path.at(-1)}`] = 'may-break';
    return demands;
  }

  readonly declarationOf = oncePer((node: CrateNode): Declaration => {
    const { kind, type = null, signature, deprecated = false, required, target } = node.item;
    const named =
      kind === 'type' && node.parent!.item.kind === 'mod'
        ? this.crate.resolve(target ?? [], node.parent!)[0]
        : undefined;
    if (named && named !== 'foreign' && /^(?:struct|enum|union)$/.test(named.item.kind)) {
      const declared = this.declarationOf(named);
      return {
        ...declared,
        ...spotOf(node),
        deprecated,
        demands: { ...declared.demands, ...demandsOfAlias(named.item) },
      };
    }
    const closed = kind === 'trait' ? this.isSealed(node) : !isExhaustive(node.item);
    const reason = required
      ? 'a new item, which every implementation must have'
      : { variant: 'a new variant of an exhaustive enum', field: 'a new field, which literals and patterns must name' }[
          kind as string
        ];
    const hasMembers = /^(?:struct|enum|union|trait|variant)$/.test(kind);
    return declaration(KINDS[kind] ?? 'value', spotOf(node), {
      type,
      typeParameters: [implAround(node), node].flatMap((each) => each?.item.typeParameters ?? []),
      deprecated,
      closed,
      callable: null,
      signatures: signature ? [signature] : [],
      offers: this.offersOf(node, closed),
      demands: this.demandsOf(node),
      ...(reason && { burden: { reason, grade: node.item.conditional ? 'may-break' : 'breaks' } }),
      scope: lazily(() => (kind === 'mod' ? this.moduleScope(node) : hasMembers ? this.memberScope(node) : null)),
    });
  });
}
