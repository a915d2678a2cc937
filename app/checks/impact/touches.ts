// Finds the project's files that get at the package, and joins their accesses across the project's own modules.
import { posix } from 'node:path';
import { breathe } from '../../core/pacing';
import type { Unread } from '../../languages/language';
import type { LoadingRules } from '../../languages/loading';
import { type Access, type Clients, type Usage, WHOLE_MODULE, sieveFor } from '../../languages/usage';
import { causeOf } from '../../model/errors';
import { MAX_READ_BYTES } from '../../model/limits';
import { formatBytes } from '../../model/wording';
import type { ProjectFolder } from './folder';
import type { ImportNames } from './names';

/** An access that goes back to an import of the package, perhaps in another file. */
export interface Touch {
  path: string;
  access: Access;
  /** Null for the import. */
  from: Touch | null;
  /** What is done to it. */
  next: Touch[];
}

/** One of the project's own modules, by its path, or something of the package's. */
type Origin = Touch | string | undefined;

const MAX_RELAYS = 64;

class Joiner {
  /** Each after the one that it comes from. */
  readonly touches: Touch[] = [];
  private readonly origins = new Map<Access, Origin>();

  constructor(
    private readonly usages: Map<string, Usage>,
    private readonly project: ProjectFolder,
    /** Null for a language whose imports of the project's own modules are not followed. */
    private readonly rules: LoadingRules | null,
    private readonly moduleOf: ImportNames['moduleOf'],
  ) {}

  private touch(path: string, access: Access, from: Touch | null): Touch {
    const touch = { path, access, from, next: [] };
    from?.next.push(touch);
    this.touches.push(touch);
    return touch;
  }

  /** What a module of the project gives for a name. A name that comes through a wildcard gives that wildcard's import. */
  private exported(
    path: string,
    name: string,
    seen = new Set<string>(),
  ): { origin: Origin; isHolder: boolean } | undefined {
    const usage = this.usages.get(path);
    if (!usage || seen.has(path) || seen.add(path).size > MAX_RELAYS) return undefined;
    if (usage.exports.has(name)) return { origin: this.originOf(path, usage.exports.get(name)!), isHolder: false };
    const whole = usage.exports.get(WHOLE_MODULE);
    if (whole !== undefined) {
      const origin = this.originOf(path, whole);
      return typeof origin === 'string' ? this.exported(origin, name, seen) : { origin, isHolder: name !== 'default' };
    }
    const stars = usage.stars.map((star) => this.originOf(path, star));
    for (const star of stars) {
      const found = typeof star === 'string' && this.exported(star, name, seen);
      if (found) return found;
    }
    const origin = stars.find((star) => typeof star === 'object');
    return origin && { origin, isHolder: true };
  }

  private follow(path: string, access: Access): Origin {
    const { files } = this.project;
    if (access.kind === 'import') {
      const module = this.moduleOf(access.module, path);
      return module !== undefined
        ? this.touch(path, { ...access, module }, null)
        : (this.rules?.resolve!(files, access.module, path, access.loader === 'require' ? 'require' : 'import').at(
            -1,
          ) ?? this.rules?.resolve!(files, access.module, path, 'types').at(-1));
    }
    const from = this.originOf(path, access.of);
    if (typeof from !== 'string') return from && this.touch(path, access, from);
    const { origin, isHolder } = this.exported(from, access.kind === 'member' ? access.name : WHOLE_MODULE) ?? {};
    if (access.kind !== 'member')
      return typeof origin === 'object' && !isHolder ? this.touch(path, access, origin) : undefined;
    const inner = origin !== undefined && !isHolder ? origin : this.rules!.submodules?.(files, from).get(access.name);
    if (inner === undefined && typeof origin === 'object')
      return this.touch(path, { ...access, guessed: true }, origin);
    return inner ?? (access.name === 'default' ? from : undefined);
  }

  originOf(path: string, index: number): Origin {
    const access = this.usages.get(path)!.accesses[index]!;
    if (!this.origins.has(access)) this.origins.set(access, undefined).set(access, this.follow(path, access));
    return this.origins.get(access);
  }

  /** Whether a file hands its importers something of the package's. */
  relays(path: string, known: ReadonlySet<string>): boolean {
    const { exports, stars } = this.usages.get(path)!;
    return [...exports.values(), ...stars].some((index) => {
      const origin = this.originOf(path, index);
      return typeof origin === 'object' || known.has(origin ?? '');
    });
  }
}

async function usageIn(
  project: ProjectFolder,
  path: string,
  clients: Clients,
  { boundName }: ImportNames,
): Promise<Usage | Unread> {
  const text = project.text(path)!;
  if (text.length > MAX_READ_BYTES)
    return { unread: `it is larger than ${formatBytes(MAX_READ_BYTES)}`, stopped: true };
  try {
    return await clients.usageOf(text.replace(/^\ufeff/, ''), path, boundName);
  } catch (error) {
    return { unread: error instanceof RangeError ? 'it is nested too deeply' : causeOf(error), stopped: true };
  }
}

/** A quick test, on the text alone, of whether a file may import any of `paths`. */
function importsAny(paths: string[], rules: LoadingRules, { files }: ProjectFolder) {
  const [wanted, INDEX] = [new Set(paths), /(?:^|\/)(?:index|__init__)\.[^/]*$/];
  const stems = new Set(paths.map((path) => posix.basename(path.replace(INDEX, '')).split('.')[0]!));
  // From inside its own folder, an index is imported with no name at all.
  const folders = paths.filter((path) => INDEX.test(path)).map((path) => path.slice(0, path.lastIndexOf('/') + 1));
  const mayHold = sieveFor([...stems].filter(Boolean), true);
  // A name from the `imports` of a package.json may stand for any file.
  const mayHaveAlias = sieveFor(rules.submodules ? [] : ["'#", '"#']);
  const mayBeIt = (module: string) =>
    /^#|^\W*$/.test(module) || module.split(/[./#~@]/).some((word) => word === 'index' || stems.has(word));
  return (bytes: Buffer, importer: string) => {
    if (!folders.some((folder) => importer.startsWith(folder)) && !mayHold(bytes) && !mayHaveAlias(bytes)) return false;
    for (const { module } of rules.imports!(bytes.toString()))
      for (const way of mayBeIt(module) ? (['any', 'types'] as const) : [])
        if (rules.resolve!(files, module, importer, way).some((path) => wanted.has(path))) return true;
    return false;
  };
}

export interface Touches {
  touches: Touch[];
  /** Those of the files that have a touch. */
  usages: Map<string, Usage>;
  /** The files that may hold uses and were not read in full, each with the reason. */
  unread: Map<string, Unread>;
}

/** Only a file that spells one of the package's `names`, or may import a module that passes it on, is parsed. */
export async function touchesIn(
  project: ProjectFolder,
  clients: Clients,
  loading: LoadingRules,
  names: ImportNames,
): Promise<Touches> {
  const { otherFiles } = clients;
  const rules = clients.linking ? loading : null;
  const spellsName = clients.spells(names.spelt);
  const [usages, unread, relays] = [new Map<string, Usage>(), new Map<string, Unread>(), new Set<string>()];
  const waiting = new Set(project.pathsLike(clients.files));
  let [joiner, isWanted] = [
    new Joiner(usages, project, rules, names.moduleOf),
    spellsName as (bytes: Buffer, path: string) => boolean,
  ];
  for (;;) {
    for (const path of waiting) {
      const bytes = project.bytes(path);
      if (!bytes || !isWanted(bytes, path)) continue;
      waiting.delete(path);
      if (project.isIgnored(path)) continue;
      await breathe();
      const usage = await usageIn(project, path, clients, names);
      if ('unread' in usage) unread.set(path, usage);
      else if (usages.set(path, usage) && usage.isPartial)
        unread.set(path, { unread: 'a part of it does not parse', stopped: false });
    }
    joiner = new Joiner(usages, project, rules, names.moduleOf);
    for (const [path, { accesses }] of usages) accesses.forEach((_, index) => joiner.originOf(path, index));
    const fresh = [...usages.keys()].filter((path) => !relays.has(path) && joiner.relays(path, relays));
    if (!rules || fresh.length === 0) break;
    for (const path of fresh) relays.add(path);
    isWanted = importsAny(fresh, rules, project);
  }
  for (const path of otherFiles ? project.pathsLike(otherFiles) : [])
    if (spellsName(project.bytes(path) ?? Buffer.alloc(0)) && !project.isIgnored(path))
      unread.set(path, { unread: 'Tare does not read this kind of file', stopped: false });
  for (const [path, reason] of project.unread)
    if (path.endsWith('/') || clients.files.test(path)) unread.set(path, { unread: reason, stopped: true });
  return { touches: joiner.touches, usages, unread };
}
