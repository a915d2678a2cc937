// The package's own graph: from its entry points and hooks, through imports, to the files that they can load.
import type { Entry } from '../../archive/entry';
import type { Comparison } from '../../engine/comparison';
import { breathe } from '../../engine/pacing';
import type { Snapshot } from '../../engine/snapshot';
import { factsOf } from '../../facts';
import { isRead } from '../../facts/model';
import { LANGUAGES, isProgram, languageOf, sourceTextOf } from '../../languages';
import { javascript } from '../../languages/javascript';
import { type Reference, namedFiles } from '../../languages/references';
import { regionRoleAt } from '../../languages/regions';
import { MAX_WHOLE_FILE_BYTES } from '../../model/limits';
import { oncePer } from '../../model/once';
import { filesForTarget, packageFilesOf } from './package-files';

const referencesOfSide = oncePer((snapshot: Snapshot) =>
  oncePer((entry: Entry): Reference[] => {
    if (entry.size > MAX_WHOLE_FILE_BYTES) return [];
    const [text, files] = [sourceTextOf(entry), packageFilesOf(snapshot)];
    // Only Node loads a file as code whatever it is called.
    const { references } = (languageOf(entry) ?? javascript).loading;
    const found = [...(references?.(text, entry.path, files) ?? []), ...namedFiles(text, entry.path, files)];
    // Until it is copied, a piece of a string keeps the whole of it in memory.
    return found.map((reference) => ({ ...reference, written: structuredClone(reference.written) }));
  }),
);

/** All that a file imports or names, in comments and strings too. One that leads out of the package has no targets. */
export const referencesOf = (snapshot: Snapshot, entry: Entry): Reference[] => referencesOfSide(snapshot)(entry);

/** The files that the manifest offers to the package's users, each with the reason. */
export const entryPointsOf = oncePer((snapshot: Snapshot): Map<string, string> => {
  const loadings = new Set(LANGUAGES.map(({ loading }) => loading));
  const offered = [...loadings].flatMap(({ entryPoints }) => [...(entryPoints?.(packageFilesOf(snapshot)) ?? [])]);
  return new Map(offered.filter(([path]) => !languageOf(snapshot.entries.get(path)!)?.declarative));
});

export interface Arrival {
  /** `tests` is for a module that is declared only when tests are compiled. */
  as: 'code' | 'data' | 'tests';
  reason: string;
  /** The file that leads to it. Null for a start. */
  from: string | null;
}

const STRENGTH = { tests: 0, data: 1, code: 2 };
const VERBS = { imports: 'imported by', names: 'named in', computes: 'may be loaded by a path computed in' };
const NEVER_CODE = /\.(?:json|css|scss|less|svg|png|html?)$/;

/** Follows references from some files of one side. Call `follow` again to add more starts. */
export class LoadWalk {
  readonly arrivals = new Map<string, Arrival>();
  private readonly followed = new Set<string>();
  private readonly pending: string[] = [];
  /** They wait until every import is followed, which gives the better reason. */
  private readonly guesses: [from: string, reference: Reference][] = [];
  private next = 0;

  constructor(
    private readonly comparison: Comparison,
    private readonly snapshot: Snapshot,
  ) {}

  private arrive(path: string, arrival: Arrival): void {
    const known = this.arrivals.get(path);
    if (known && STRENGTH[known.as] >= STRENGTH[arrival.as]) return;
    this.arrivals.set(path, arrival);
    if (arrival.as !== 'data') this.pending.push(path);
  }

  private async isInTests(entry: Entry, { maybeInTests, at }: Reference): Promise<boolean> {
    const facts = maybeInTests ? await factsOf(this.comparison, entry) : null;
    return facts !== null && isRead(facts) && facts.doubt === null && regionRoleAt(facts.regions, at) === 'tests';
  }

  private lead(from: string, { how, targets }: Reference, inTests: boolean): void {
    for (const target of targets) {
      const key = `${inTests} ${how} ${target}`;
      if (this.followed.has(key)) continue;
      this.followed.add(key);
      for (const path of filesForTarget(packageFilesOf(this.snapshot), target)) {
        const entry = this.snapshot.entries.get(path)!;
        // Declarations give their importer nothing, unless that is plain JavaScript: Node runs any file.
        if (languageOf(entry)?.declarative && !(how === 'imports' && /\.[cm]?js$/.test(from))) continue;
        const isCode = isProgram(entry) || (how === 'imports' && !NEVER_CODE.test(path));
        if (!isCode && how === 'computes' && !target.endsWith('**')) continue;
        const verb = inTests ? 'compiled only for the tests of' : isCode ? VERBS[how] : 'read by';
        this.arrive(path, { as: inTests ? 'tests' : isCode ? 'code' : 'data', reason: `${verb} ${from}`, from });
      }
    }
  }

  private async visit(from: string): Promise<void> {
    const entry = this.snapshot.entries.get(from)!;
    if (entry.kind === 'symlink' || (!languageOf(entry) && isProgram(entry))) return;
    for (const reference of referencesOf(this.snapshot, entry)) {
      const inTests = this.arrivals.get(from)!.as === 'tests' || (await this.isInTests(entry, reference));
      if (reference.how === 'imports') this.lead(from, reference, inTests);
      else if (!inTests) this.guesses.push([from, reference]);
    }
  }

  /** `starts` gives each path its reason. The walk ends early once all of `wanted` are known to load as code. */
  async follow(starts: Iterable<readonly [string, string]>, wanted?: readonly string[]): Promise<this> {
    for (const [path, reason] of starts) {
      if (this.snapshot.entries.has(path))
        this.arrive(path, { as: NEVER_CODE.test(path) ? 'data' : 'code', reason, from: null });
    }
    for (let found = 0; this.next < this.pending.length || this.guesses.length > 0;) {
      while (wanted && this.arrivals.get(wanted[found]!)?.as === 'code') found++;
      if (found === wanted?.length) break;
      await breathe();
      if (this.next < this.pending.length) await this.visit(this.pending[this.next++]!);
      else for (const [from, reference] of this.guesses.splice(0)) this.lead(from, reference, false);
    }
    return this;
  }
}
