// The packages of one run of the checkers. Each is fetched and opened once, however many installs hold it.
import pLimit from 'p-limit';
import { type Snapshot, closeArchive, readSnapshot } from '../core/snapshot';
import { type Artifact, NOTHING } from '../model/artifact';
import { causeOf } from '../model/errors';
import { onceEach } from '../model/once';
import type { Request } from '../model/releases';
import { type ResolveOptions, releaseArtifacts, resolveSides } from '../registry/resolve';
import { patchedArtifact } from '../installs/patched';
import type { Package } from './checker';

const FETCHES_AT_ONCE = 12;

export interface Stock {
  /** It throws for a package that comes from no registry. */
  source(): Promise<Request> | Request | Artifact | Snapshot;
  patch?: { path: string; text: string } | undefined;
}

export class Shelf {
  /** Why each package that was asked for could not be opened. */
  readonly failures = new Map<Package, string>();
  private readonly packages = new Map<string, Package>();
  private readonly stock = new Map<Package, Stock>();
  private readonly held: Artifact[] = [];
  private readonly opened: Snapshot[] = [];
  private readonly limit = pLimit(FETCHES_AT_ONCE);

  constructor(
    private readonly options: ResolveOptions,
    private readonly onOpened: (count: number) => void,
    private readonly file?: string,
  ) {}

  /** `key` is equal for the same bytes. */
  add(key: unknown[], described: Package, stock: Stock): Package {
    const whole = JSON.stringify([described.name, described.version, ...key]);
    if (!this.packages.has(whole)) this.stock.set(this.packages.set(whole, described).get(whole)!, stock);
    const pkg = this.packages.get(whole)!;
    pkg.direct ||= described.direct;
    return pkg;
  }

  /** A checker needs only the bytes, so a locked file that is in the cache costs no request. */
  private async fetch(request: Request): Promise<Artifact> {
    const resolve = (offline: boolean | undefined) =>
      resolveSides({ old: NOTHING, new: request }, { ...this.options, offline });
    const isLocked = Boolean(request.hashes?.length) && !this.options.offline;
    const cached = isLocked ? await resolve(true).catch(() => null) : null;
    return (cached ?? (await resolve(this.options.offline))).new;
  }

  /** The same release's file of the kind that the checker needs. A file from no registry has no other. */
  private withFile(wanted: Request | Artifact | Snapshot): Request | Artifact | Snapshot {
    const { file } = this;
    if (!file || 'path' in wanted) return wanted;
    if (!('entries' in wanted)) return { ...wanted, file };
    const { origin } = wanted.artifact;
    return origin ? { ecosystem: origin.ecosystem, name: origin.name, version: origin.version, file } : wanted;
  }

  private async read(pkg: Package): Promise<Snapshot> {
    const { source, patch } = this.stock.get(pkg)!;
    const wanted = this.withFile(await source());
    if ('entries' in wanted) return wanted;
    let artifact = 'path' in wanted ? wanted : await this.fetch(wanted);
    if (artifact !== wanted) this.held.push(artifact);
    if (patch) this.held.push((artifact = await patchedArtifact(artifact, patch)));
    const snapshot = await readSnapshot(artifact);
    this.onOpened(this.opened.push(snapshot));
    return snapshot;
  }

  readonly open = onceEach((pkg: Package) =>
    this.limit(() => this.read(pkg)).catch((error: unknown) => {
      this.failures.set(pkg, causeOf(error));
      return null;
    }),
  );

  close(): void {
    for (const { archive } of this.opened) closeArchive(archive);
    releaseArtifacts(this.held);
  }
}
