// What a project has today: its installs, and the direct dependencies of each. It asks no registry.
import { join, posix } from 'node:path';
import { declarationsIn, locksOf } from '../../checkers/grounds';
import type { ProjectFolder } from '../../checks/impact/folder';
import { ECOSYSTEMS } from '../../ecosystems';
import type { Ecosystem } from '../../ecosystems/ecosystem';
import type { Declaration } from '../../ecosystems/install-terms';
import { FROM_REGISTRY, type Locked } from '../../ecosystems/lock-format';
import type { Registry } from '../../ecosystems/registry';
import { OTHER_LOCKFILE } from '../../installs/find-lockfiles';
import { type Lockfile, idOf } from '../../installs/lockfile';
import { type Sourced, placerFor } from '../../installs/places';
import { causeOf } from '../../model/errors';
import type { Asker } from '../../model/offers';
import { listedFew } from '../../model/wording';
import { sourceAddress } from '../../platform/network/address';
import type { Consent } from '../../registry/sources';

export interface Dependency {
  locked: Sourced;
  askers: Asker[];
}

/** A lockfile, or a manifest that no lockfile serves. */
export interface Install {
  path: string;
  client: string;
  ecosystem: Ecosystem;
  registry: Registry;
  lock: Lockfile | null;
  /** The oldest version of the runtime that the project says it supports. */
  oldestRuntime: string | undefined;
  /** All that come from a registry. */
  packages: Sourced[];
  direct: Dependency[];
}

export interface Installs {
  installs: Install[];
  unread: string[];
  problems: string[];
}

type Placed = Declaration & { folder: string };

const isUnder = (folder: string, path: string) => folder === '.' || `${path}/`.startsWith(`${folder}/`);

function askersOf({ name, version }: Locked, declared: Placed[], registry: Registry, home: string): Asker[] {
  const own = declared.filter(
    (each) => registry.normalise(each.name) === registry.normalise(name) && registry.satisfies(version, each.range),
  );
  // A peer range says what a library can work beside, and the range beside it what is installed.
  const sure = own.filter(({ locked }) => locked !== 'maybe');
  return (sure.length > 0 ? sure : own).map(({ folder, range, as }) => ({
    folder: posix.relative(home, folder) || '.',
    range,
    as,
  }));
}

function oldestRuntimeIn(project: ProjectFolder, folder: string, { runtime }: Ecosystem): string | undefined {
  const ranges = (runtime?.ofProject ?? []).flatMap(({ file, pattern }) => {
    const path = posix.join(folder, file);
    return (project.files.has(path) && pattern.exec(project.text(path) ?? '')?.[1]) || [];
  });
  return ranges[0] && runtime!.lowest?.(ranges[0]);
}

const clientOf = (lock: Lockfile, bytes: Buffer | null) =>
  lock.format === 'yarn.lock' && !bytes?.includes('__metadata:') ? 'yarn.lock 1' : (lock.format ?? '');

async function addEcosystem(all: Installs, project: ProjectFolder, ecosystem: Ecosystem, consent: Consent) {
  const found = locksOf({ folder: project.root, locks: null }, project, ecosystem.id);
  // No lockfile holds what a POM asks for.
  const declarations = await declarationsIn(project, ecosystem.id, ecosystem.id === 'maven');
  if (found.length + declarations.size === 0) return;
  const registry = await ecosystem.registry!();
  const declared = [...declarations].flatMap(([folder, own]) => own.map((each): Placed => ({ ...each, folder })));
  const homes = found.map(({ path }) => (ecosystem.project!.servesAll?.test(path) ? '.' : posix.dirname(path)));
  const homeOf = (folder: string) =>
    homes.filter((home) => isUnder(home, folder)).toSorted((a, b) => b.length - a.length)[0];

  async function add(path: string, lock: Lockfile | null, locked: Locked[], asked: Placed[]): Promise<void> {
    const folder = posix.dirname(path);
    const extra = lock?.indexes.filter(({ role }) => role === 'extra').map(({ url }) => sourceAddress(url));
    const place = placerFor(registry, { consent, folder: join(project.root, folder), extra });
    const packages = await place(locked.filter(({ source }) => source.kind === 'registry'));
    const names = new Set(asked.map(({ name }) => registry.normalise(name)));
    const isDirect = ({ direct, name }: Locked) =>
      direct ?? (names.size === 0 || lock?.format === 'requirements.txt' || names.has(registry.normalise(name)));
    const others = locked.filter((each) => isDirect(each) && /^(?:git|url|unpinned)$/.test(each.source.kind));
    if (others.length > 0)
      all.problems.push(
        `${path}: not looked up, for want of one version from a registry: ${listedFew(others.map(({ name }) => name))}`,
      );
    const direct = [...new Map(packages.filter(isDirect).map((each) => [idOf(each), each])).values()]
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en') || ecosystem.compareVersions(a.version, b.version))
      .map((each) => ({ locked: each, askers: askersOf(each, asked, registry, folder) }));
    const client = lock ? clientOf(lock, project.bytes(path)) : posix.basename(path);
    const oldestRuntime = oldestRuntimeIn(project, folder, ecosystem);
    all.installs.push({ path, client, ecosystem, registry, lock, oldestRuntime, packages, direct });
  }

  for (const [at, { path, read }] of found.entries()) {
    const lock = await read().then(
      (sides) => sides.old,
      (error: unknown) => (all.unread.push(causeOf(error)), null),
    );
    const asked = declared.filter(({ folder }) => homeOf(folder) === homes[at]);
    if (lock) await add(path, lock, lock.packages, asked);
  }
  const kinds = (await ecosystem.project!.installFiles?.()) ?? [];
  for (const [folder, own] of declarations) {
    if (homeOf(folder) !== undefined) continue;
    const manifests = (project.files.folders.get(folder) ?? []).filter((path) =>
      kinds.some((kind) => kind.path.test(path)),
    );
    const path = manifests.find((each) => /(?:package\.json|pom\.xml|\.toml)$/.test(each)) ?? manifests[0]!;
    const locked = own.map(({ name, range, lowest, dev, source }): Locked => {
      const place = source ?? (lowest ? FROM_REGISTRY : { kind: 'unpinned' as const, url: null });
      const version = lowest ?? range;
      return { ecosystem: ecosystem.id, name, version, direct: true, dev, via: [name], hashes: [], source: place };
    });
    if (own.some(({ range, lowest }) => lowest && !range.endsWith(lowest)) || ecosystem.id !== 'maven')
      all.problems.push(`${path}: no lockfile serves it, so the lowest versions that it allows count as locked`);
    const asked = declared.filter((each) => each.folder === folder);
    await add(path, null, locked, asked);
  }
}

/** A lockfile that cannot be read stops no other. */
export async function installsOf(project: ProjectFolder, consent: Consent): Promise<Installs> {
  const all: Installs = { installs: [], unread: [], problems: [] };
  for (const ecosystem of ECOSYSTEMS)
    if (ecosystem.project && ecosystem.registry) await addEcosystem(all, project, ecosystem, consent);
  const isKnown = (path: string) => ECOSYSTEMS.some((each) => each.project?.lockfileName.test(posix.basename(path)));
  for (const path of project.pathsLike(OTHER_LOCKFILE))
    if (!isKnown(path)) all.problems.push(`${path}: Tare does not read this kind of lockfile`);
  return all;
}
