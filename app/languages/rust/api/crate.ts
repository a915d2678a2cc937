// A crate's module tree, and the lookup of paths in it.
import { posix } from 'node:path';
import { addTo } from '../../../model/multimap';
import { beside } from '../../loading';
import type { ApiSources } from '../../surface';
import { moduleIn } from '../loading';
import type { RustItem, RustOutline } from '../outline';

/** An item in its place. */
export interface CrateNode {
  item: RustItem;
  path: string;
  parent: CrateNode | null;
  /** A module's items, an enum's variants: by name. Globs are under `*`. */
  children: Map<string, CrateNode[]>;
  impls: CrateNode[];
  /** For a module: the words in the macros of its file. */
  inMacros: Set<string>;
  /** Its file is missing or could not be read. */
  isUnread?: true;
}

/** What a path leads to. `foreign` is an item of another crate, or one that a macro makes. */
export type UseTarget = CrateNode | 'foreign';

/** What a name stands for in a module, with the item or the `use` of that module that gives it. */
export type Found = { via: CrateNode; target: UseTarget };

/** `holder` is the folder of its submodules, and `folder` the one that `#[path]` counts from. */
type Folders = { holder: string; folder: string };

const MAX_DEPTH = 64;
const depthOf = (node: CrateNode): number => (node.parent ? depthOf(node.parent) + 1 : 0);

export class Crate {
  readonly root: CrateNode;
  /** The words in all of its macros. */
  readonly inMacros = new Set<string>();
  private readonly loaded = new Set<string>();
  private readonly impls: CrateNode[] = [];
  private readonly found = new Map<CrateNode, Map<string, Found[]>>();

  constructor(
    private readonly sources: ApiSources,
    path: string,
  ) {
    this.root = this.nodeOf({ kind: 'mod', name: 'crate', line: 1, isPublic: true }, path, null);
  }

  private nodeOf(item: RustItem, path: string, parent: CrateNode | null): CrateNode {
    return { item, path, parent, children: new Map(), impls: [], inMacros: parent?.inMacros ?? new Set() };
  }

  async load(): Promise<void> {
    await this.loadFile(this.root, this.root.path, true);
    for (const block of this.impls)
      for (const target of this.resolve(block.item.target!, block.parent!)) {
        const named =
          target !== 'foreign' && target.item.kind === 'type'
            ? this.resolve(target.item.target ?? [], target.parent!)[0]
            : target;
        if (named && named !== 'foreign') named.impls.push(block);
      }
  }

  /** With `include`, the file adds its items to a module that has others, under the conditions of that macro. */
  private async loadFile(module: CrateNode, path: string | undefined, ownsFolder: boolean, include?: RustItem) {
    const isNew = path !== undefined && !this.loaded.has(path) && depthOf(module) < MAX_DEPTH;
    const outline = isNew ? ((await this.sources.outline(path)) as RustOutline | null) : null;
    if (!outline) return void (module.isUnread = true);
    this.loaded.add(path!);
    module.item = { ...module.item, ...outline.attributes };
    module.inMacros = new Set([...(include ? module.inMacros : []), ...outline.inMacros]);
    for (const word of outline.inMacros) this.inMacros.add(word);
    const folder = posix.dirname(path!);
    const { features, conditional } = include ?? {};
    const items = conditional ? outline.items.map((item) => ({ features, conditional, ...item })) : outline.items;
    await this.addItems(module, items, path!, {
      folder,
      holder: ownsFolder || path!.endsWith('/mod.rs') ? folder : path!.slice(0, -3),
    });
  }

  private async addItems(
    module: CrateNode,
    items: RustItem[],
    path: string,
    { holder, folder }: Folders,
  ): Promise<void> {
    const fileOf = ({ file, name }: RustItem) =>
      file === undefined
        ? moduleIn(this.sources.files, holder, name)
        : [posix.join(folder, file)].find(this.sources.files.has);
    this.sources.prepare(items.flatMap((item) => (item.kind === 'mod' && !item.members && fileOf(item)) || []));
    for (const item of items) {
      if (item.kind === 'include') {
        await this.loadFile(module, [beside(path, item.file!)].find(this.sources.files.has), true, item);
        continue;
      }
      const node = this.nodeOf(item, path, module);
      if (item.kind === 'impl') this.impls.push(node);
      else addTo((item.kind === 'macro' && item.isPublic ? this.root : module).children, item.name, node);
      const inner = posix.join(holder, item.file ?? item.name);
      if (item.kind === 'mod' && item.members)
        await this.addItems(node, item.members, path, { holder: inner, folder: inner });
      else if (item.kind === 'mod') await this.loadFile(node, fileOf(item), item.file !== undefined);
      else for (const member of item.members ?? []) addTo(node.children, member.name, this.nodeOf(member, path, node));
    }
  }

  lookUp(holder: CrateNode, name: string): Found[] {
    const known = this.found.get(holder) ?? this.found.set(holder, new Map()).get(holder)!;
    if (known.has(name)) return known.get(name)!;
    const own = holder.children.get(name) ?? [];
    // While the imports are followed, one that leads back here finds the module's own items.
    known.set(
      name,
      own.filter(({ item }) => item.kind !== 'use').map((via) => ({ via, target: via })),
    );
    const direct = own.flatMap((via) =>
      (via.item.kind === 'use' ? this.resolve(via.item.target!, holder) : [via]).map((target) => ({ via, target })),
    );
    const globbed =
      direct.length > 0
        ? []
        : this.globsOf(holder).flatMap(({ via, source }) =>
            source === 'foreign'
              ? []
              : this.lookUp(source, name)
                  .filter((each) => each.via.item.isPublic || !via.item.isPublic)
                  .map(({ target }) => ({ via, target })),
          );
    const all = [
      ...new Map(
        [...direct, ...globbed]
          .sort((a, b) => Number(a.via.item.isPublic) - Number(b.via.item.isPublic))
          .map((each) => [each.target, each]),
      ).values(),
    ];
    known.set(name, all);
    return all;
  }

  private readonly globs = new Map<CrateNode, { via: CrateNode; source: UseTarget }[]>();

  globsOf(holder: CrateNode): { via: CrateNode; source: UseTarget }[] {
    if (!this.globs.has(holder)) {
      const all: { via: CrateNode; source: UseTarget }[] = [];
      this.globs.set(holder, all);
      for (const via of holder.children.get('*') ?? [])
        all.push(...this.resolve(via.item.target!, holder).map((source) => ({ via, source })));
    }
    return this.globs.get(holder)!;
  }

  resolve(path: readonly string[], from: CrateNode): UseTarget[] {
    let targets: UseTarget[] = path.length > 0 ? [from] : [];
    for (const [at, name] of path.entries()) {
      targets = targets.flatMap((holder): UseTarget[] => {
        if (holder === 'foreign' || name === '::') return ['foreign'];
        if (name === 'crate' || name === 'self' || name === 'super')
          return [name === 'self' ? holder : (name === 'super' && holder.parent) || this.root];
        const isLast = at === path.length - 1;
        const inside = (node: CrateNode) =>
          [...this.lookUp(node, name), ...(isLast ? this.lookUp(node, `${name}!`) : [])]
            .map(({ target }) => target)
            .filter((each) => isLast || each === 'foreign' || each.item.kind !== 'fn');
        const found = inside(holder);
        // Before the 2018 edition, an import's path started at the root.
        return found.length > 0 || at > 0 ? found : inside(this.root);
      });
      targets = targets.length > 0 ? [...new Set(targets)] : ['foreign'];
    }
    return targets;
  }
}
