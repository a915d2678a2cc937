// One side's install: what its lockfile holds, or else what is installed or declared, with the moves in their places.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import type { Declaration } from '../ecosystems/install-terms';
import type { Locked } from '../ecosystems/lock-format';
import type { Registry } from '../ecosystems/registry';
import { type Lockfile, idOf } from '../installs/lockfile';
import { placerFor } from '../installs/places';
import { requestFor } from '../installs/rows';
import { TareError } from '../model/errors';
import { addTo, groupedBy } from '../model/multimap';
import { onceEach } from '../model/once';
import { sourceAddress } from '../platform/network/address';
import { foldersUpFrom } from '../platform/network/config-file';
import type { Consent } from '../registry/sources';
import type { Install, Package } from './checker';
import { installedVersions } from './python/installed';
import type { AskedSide } from './question';
import type { Shelf } from './shelf';

export interface InstallParts {
  ecosystem: string;
  registry: Registry;
  /** The project's whole path, and the lockfile's folder from there. */
  root: string;
  folder: string;
  lock: Lockfile | null;
  /** What the manifests ask for, by their folders. They count where no lockfile holds a name. */
  declared: Map<string, Declaration[]>;
  /** Whether a package that lies in the project's node_modules counts. A branch's install is never what lies there. */
  takesInstalled: boolean;
  consent: Consent;
  shelf: Shelf;
}

const foldersAbove = (folder: string): string[] =>
  folder === '.' ? ['.'] : [folder, ...foldersAbove(posix.dirname(folder))];

export class ProjectInstall implements Install {
  /** The packages that were asked for, and taken at the highest version allowed. */
  readonly unlocked = new Set<Package>();
  private readonly copies = new Map<string, Package[]>();
  /** By a member's folder or a package's id: the copies that it gets, by the names under which it loads them. */
  private readonly links = new Map<string, Map<string, Package>>();
  private readonly replacements = new Map<string, Package>();
  private readonly installedAt = new Map<Package, string>();
  private readonly ranged = new Set<Package>();
  private readonly versionsAt = onceEach((from: string) => installedVersions([from, this.parts.root]));
  private readonly place: ReturnType<typeof placerFor>;

  constructor(private readonly parts: InstallParts) {
    const { lock, registry, consent, root, folder } = parts;
    const extra = lock?.indexes.filter(({ role }) => role === 'extra').map(({ url }) => sourceAddress(url));
    this.place = placerFor(registry, { consent, folder: join(root, folder), extra });
    const byId = new Map<string, Package>();
    for (const locked of lock?.packages ?? []) {
      if (locked.source.kind === 'workspace' || locked.source.kind === 'bundled') continue;
      const pkg = this.stocked(locked);
      if (!byId.has(idOf(pkg))) addTo(this.copies, pkg.name, byId.set(idOf(pkg), pkg).get(idOf(pkg))!);
    }
    const ownerOf = ({ from, isMember }: Lockfile['links'][number]) => (isMember ? posix.join(folder, from) : from);
    const links = (lock?.links ?? []).filter(({ to }) => byId.has(idOf(to)));
    for (const [owner, own] of groupedBy(links, ownerOf))
      this.links.set(owner, new Map(own.map(({ as, to }) => [as, byId.get(idOf(to))!])));
    for (const [place, declarations] of lock ? [] : parts.declared) {
      const packages = declarations.flatMap(({ name, range, source }) =>
        source ? [] : (this.installed(name, join(root, place), true) ?? this.highest(name, range, true)),
      );
      this.links.set(place, new Map(packages.map((pkg) => [pkg.name, pkg])));
      for (const pkg of packages) addTo(this.copies, pkg.name, pkg);
    }
  }

  get packages(): Package[] {
    const kept = [...this.copies].flatMap(([name, copies]) => (this.replacements.has(name) ? [] : copies));
    return [...new Set([...kept, ...this.replacements.values()])];
  }

  private stocked(locked: Locked): Package {
    const { name, version, direct, hashes, patch } = locked;
    if (locked.source.kind === 'unpinned') return this.highest(name, version, direct);
    const source = async () => {
      const [placed] = await this.place([locked]);
      if (locked.source.kind === 'registry') return requestFor(placed!);
      throw new TareError(`it comes from ${placed!.where}, not from a registry`);
    };
    return this.parts.shelf.add([locked.source, hashes, patch], { name, version, direct }, { source, patch });
  }

  private highest(name: string, range: string, direct: boolean | null): Package {
    const { ecosystem, root, folder, shelf } = this.parts;
    const sources = { locked: null, folder: join(root, folder) };
    const source = () => ({ ecosystem, name, version: range || null, sources });
    const pkg = shelf.add(['range'], { name, version: range, direct }, { source });
    this.ranged.add(pkg);
    return pkg;
  }

  /** The registry's file of the version that is installed. */
  private inVirtualEnvironment(name: string, from: string, direct: boolean): Package | null {
    const version = this.versionsAt(from).get(name);
    if (version === undefined) return null;
    const { ecosystem, root, folder, shelf } = this.parts;
    const source = () => ({ ecosystem, name, version, sources: { locked: null, folder: join(root, folder) } });
    return shelf.add(['installed'], { name, version, direct }, { source });
  }

  /** As Node finds it. A link may lead out of the project, as in a workspace, but only into an install. */
  private installed(name: string, from: string, direct: boolean): Package | null {
    const { takesInstalled, ecosystem, shelf } = this.parts;
    if (takesInstalled && ecosystem === 'pypi') return this.inVirtualEnvironment(name, from, direct);
    if (!takesInstalled || !ecosystemOf(ecosystem)?.isForNode) return null;
    const found = foldersUpFrom(from)
      .map((each) => join(each, 'node_modules', name))
      .find((each) => existsSync(join(each, 'package.json')));
    const path = found && realpathSync(found);
    if (!path?.includes(`${sep}node_modules${sep}`)) return null;
    const version = /"version"\s*:\s*"([^"]*)"/.exec(readFileSync(join(path, 'package.json'), 'utf8'))?.[1] ?? '';
    const pkg = shelf.add([path], { name, version, direct }, { source: () => ({ path, label: name }) });
    this.installedAt.set(pkg, path);
    return pkg;
  }

  /** The package of one side of a move. Undefined where the lockfile no longer holds it. */
  take({ name, version, from }: AskedSide): Package | undefined {
    if (!from) return this.copies.get(name)?.find((pkg) => pkg.version === version);
    const direct = this.copies.get(name)?.some((pkg) => pkg.direct !== false) ?? true;
    const pkg = this.parts.shelf.add(
      ['entries' in from ? from.artifact.path : from],
      { name, version, direct },
      { source: () => from },
    );
    this.replacements.set(name, pkg);
    return pkg;
  }

  /** What the project's own code gets for a name, before any move. */
  ownCopyOf(name: string): Package | undefined {
    const copies = this.copies.get(name) ?? [];
    return this.links.get(this.parts.folder)?.get(name) ?? copies.find(({ direct }) => direct) ?? copies.at(-1);
  }

  private linkedTo = (name: string, folder: string): Package | undefined =>
    foldersAbove(folder).flatMap((each) => this.links.get(each)?.get(name) ?? [])[0];

  readonly gives = (name: string, folder: string) => this.linkedTo(name, folder) !== undefined;

  private forMember(name: string, folder: string): Package | null {
    const copy = this.linkedTo(name, folder) ?? this.ownCopyOf(name);
    const found = this.replacements.get(copy?.name ?? name) ?? copy;
    return found ?? (this.parts.lock ? null : this.installed(name, join(this.parts.root, folder), false));
  }

  async find(name: string, from: Package | string, range?: string): Promise<Package | null> {
    if (typeof from === 'string') return this.forMember(name, from) ?? this.fallback(name, range);
    const allows = (pkg: Package | null | undefined): pkg is Package =>
      Boolean(pkg) &&
      (range === undefined || this.ranged.has(pkg!) || this.parts.registry.satisfies(pkg!.version, range));
    const place = this.installedAt.get(from);
    const linked = this.links.get(idOf(from))?.get(name) ?? (place ? this.installed(name, place, false) : null);
    const replacement = this.replacements.get(linked?.name ?? name);
    if (allows(replacement) && (!linked || linked === this.ownCopyOf(name))) return replacement;
    if (linked) return linked;
    const known = [this.forMember(name, this.parts.folder), ...(this.copies.get(name) ?? [])];
    return known.find(allows) ?? this.fallback(name, range);
  }

  private fallback(name: string, range: string | undefined): Package | null {
    return range === undefined ? null : this.highest(name, range, false);
  }

  readonly open = (pkg: Package) => {
    if (this.ranged.has(pkg)) this.unlocked.add(pkg);
    return this.parts.shelf.open(pkg);
  };
}
