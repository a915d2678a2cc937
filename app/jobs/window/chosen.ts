// What the user has dropped, picked, typed on the command line or had fetched, by token. The page can open nothing else.
import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { isLocal, newSideAfter } from '../sides';
import { type Artifact, NOTHING } from '../../model/artifact';
import { TareError } from '../../model/errors';
import type { ResultOf } from '../../model/ipc/call';
import type { JobCalls } from '../../model/ipc/contract';
import { publishedSource, sinceItsPredecessor } from '../../model/published-source';
import type { Source } from '../../model/source';
import { startThread } from '../../platform/threads/thread';
import { looksOf } from '../../installs/looks';
import type { ComparisonJobs } from './comparison/comparison.thread';

type Chosen = Extract<Source, { kind: 'chosen' }>;
type Token = Pick<Chosen, 'token'>;

export class ChosenSides {
  private readonly artifacts = new Map<string, Artifact>();
  /** The cache's copy of what was first compared, or null if none could be made. */
  private readonly copies = new Map<string, Promise<Artifact | null>>();
  /** The second file of a pair may arrive while the first is still being read for its name. */
  stopIdentifying = () => {};

  admit(artifact: Artifact): Chosen {
    const token = randomUUID();
    this.artifacts.set(token, artifact);
    return { kind: 'chosen', token, label: artifact.label };
  }

  admitPath = (path: string): Chosen => ({ ...this.admit({ path, label: basename(path) }), looksLike: looksOf(path) });

  artifactFor({ token }: Token): Artifact {
    const artifact = this.artifacts.get(token);
    if (!artifact) throw new TareError('That file was not chosen in this window. Drop it or open it again.');
    return artifact;
  }

  /** From now on the token stands for these bytes, whatever becomes of the path. */
  rememberCopy({ token }: Token, copy: Promise<Artifact | null>): void {
    this.copies.set(token, copy);
  }

  contentFor = async (source: Token) => (await this.copies.get(source.token)) ?? this.artifactFor(source);

  /**
   * Reads a file on a thread of its own, as far as its name and version. Rejects one that cannot be read, and
   * text that is no lockfile.
   */
  async identify(source: Token): Promise<ResultOf<JobCalls['identify']>> {
    this.stopIdentifying();
    const artifacts = { old: NOTHING, new: this.artifactFor(source) };
    if (looksOf(artifacts.new.path) === 'lockfile') {
      await (await import('../../installs/lockfile-pair')).checkLockfile(artifacts.new);
      return null;
    }
    const thread = startThread<ComparisonJobs>('comparison');
    const stopped = new Promise<null>((settle) => (this.stopIdentifying = () => settle(null)));
    const read = await Promise.race([thread.run('read', artifacts, true), stopped]).finally(thread.stop);
    const { ecosystem: id = null, name, version } = read?.sides.new ?? {};
    const ecosystem = (await import('../../ecosystems')).ecosystemOf(id);
    return name && version && ecosystem?.registry
      ? { ecosystem: ecosystem.id, title: ecosystem.title, name, version }
      : null;
  }

  /** Takes paths and specs, as a shell gives them. */
  async named(given: string[], cwd: string): Promise<Source[]> {
    const names = given.map((name, at) => (at === 1 ? newSideAfter(given[0]!, name, cwd) : name));
    const local = names.map((name) => (isLocal(name, cwd) ? this.admitPath(resolve(cwd, name)) : null));
    if (local.every((source) => source !== null)) return local;
    const { atVersion, isBareVersion, specOf } = await import('../../registry/spec');
    const wantedAt = async (at: number) => {
      if (!isBareVersion(names[at]!) || names.length !== 2) return specOf(names[at]!);
      const other = local[1 - at];
      const named = other ? await this.identify(other) : await specOf(names[1 - at]!);
      if (!named) throw new TareError(`${other!.label} names no package, so ${names[at]} is not enough.`);
      return atVersion(named, names[at]!);
    };
    if (names.length === 1) return Object.values(sinceItsPredecessor(await wantedAt(0)));
    return Promise.all(local.map(async (source, at) => source ?? publishedSource(await wantedAt(at))));
  }
}
