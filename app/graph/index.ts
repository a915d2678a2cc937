// One side's module graph. A file is scanned when a question first needs it, and every question goes through `Walk`.
import { posix } from 'node:path';
import { ecosystemOf } from '../ecosystems';
import type { Entry } from '../core/archive/entry';
import type { Manifest } from '../ecosystems/manifest';
import type { Comparison } from '../core/comparison';
import { breathe } from '../core/pacing';
import type { Snapshot } from '../core/snapshot';
import { factsOf } from '../facts';
import { isRead } from '../facts/model';
import { LANGUAGES, isCompiled, isProgram, isUnreadCode, languageOf, sourceTextOf } from '../languages';
import { javascript, nodeScript } from '../languages/javascript';
import { withoutComments } from '../languages/kinds';
import type { Language } from '../languages/language';
import { RANKS, UNPLACED, isNamedAsTest, treeOf } from '../languages/loading';
import type { FileTree, Import, Need, Reference, Start } from '../languages/loading';
import { lazily } from '../languages/lookups';
import { includedFiles, namedFiles } from '../languages/paths';
import { regionRoleAt } from '../languages/regions';
import { MAX_WHOLE_FILE_BYTES } from '../model/limits';
import { addTo } from '../model/multimap';
import { oncePer } from '../model/once';
import type { Side } from '../model/report';

export const filesOf = oncePer(({ entries, identity }: Snapshot): FileTree => treeOf(entries, identity.name));

/** What a program is if nothing refers to it. */
export function standingAlone(entry: Entry, snapshot: Snapshot): Start | 'tests' | null {
  const [language, files] = [languageOf(entry), filesOf(snapshot)];
  if (!language) return !entry.path.endsWith('.class') && isNamedAsTest(entry.path, files) ? 'tests' : UNPLACED;
  const standing = language.loading.standing(entry.path, files);
  // npm installs nothing where another language would look for it.
  return ecosystemOf(snapshot.identity.ecosystem)?.isForNode && standing && standing !== 'tests' ? UNPLACED : standing;
}

interface Edge extends Omit<Reference, 'at'> {
  /** It is only compiled for tests. Or it is only for a type checker, or for a feature that is off by default. */
  only?: 'tests' | 'on request' | undefined;
}

export interface Load {
  /** `tests` is for a module that is declared only when tests are compiled. */
  as: 'code' | 'data' | 'tests';
  /** What it is run as, whatever it is called. Null for a program that Tare does not read. */
  language: Language | null;
  reason: string;
  /** The file that leads to it. Null for a start. */
  from: string | null;
  rank: number;
  /** A path that is computed lies on the way to it, and may never mean this file. */
  isGuess?: boolean | undefined;
}

type Taken = Pick<Load, 'as' | 'language'>;

/** A start, with the language that is handed the file. */
type Handed = Start & { loader?: Language | undefined };

const C_CODE = /\.(?:[ch](?:[cp]p?|xx|h)?|cu|[sS])$/;

export class Graph {
  readonly files: FileTree;
  readonly entries: Map<string, Entry>;
  private readonly changed: Set<string | undefined>;
  private readonly scans = new Map<string, Promise<{ edges: Edge[]; needs: Need[] }>>();

  constructor(
    readonly comparison: Comparison,
    private readonly side: Side,
    private readonly manifest: Manifest,
  ) {
    [this.files, this.entries] = [filesOf(comparison[side]), comparison[side].entries];
    this.changed = new Set(comparison.pairs.map((pair) => (pair.sameBytes ? undefined : pair[side]?.path)));
  }

  /** The files that an install or a build starts. */
  readonly hooks = lazily((): Map<string, Handed> => {
    const loader = ecosystemOf(this.comparison[this.side].identity.ecosystem)?.isForNode ? javascript : undefined;
    const start = { reason: 'runs when the package is installed or built', rank: RANKS.main, loader };
    return new Map(this.manifest.installScripts.filter(this.files.has).map((path) => [path, start]));
  });

  /** The hooks, and the files that the manifest offers to the package's users. */
  readonly entryPoints = lazily((): Map<string, Handed> => {
    const offered = new Map<string, Handed>();
    // The dialects of a language share its rules, and the first of them stands for all.
    for (const loader of LANGUAGES.toReversed())
      for (const [path, start] of loader.loading.entryPoints?.(this.files) ?? [])
        offered.set(path, { ...start, loader });
    return new Map([...offered, ...this.hooks()]);
  });

  /** Why a file runs with no reference to it. */
  startOf(path: string): Handed | undefined {
    const entry = this.entries.get(path)!;
    const standing =
      isProgram(entry) && !languageOf(entry)?.declarative && standingAlone(entry, this.comparison[this.side]);
    return this.entryPoints().get(path) ?? (standing && standing !== 'tests' ? standing : undefined);
  }

  readonly walk = lazily((): Walk => {
    // A changed file's neighbours are the likeliest to load it, and a question ends the walk with its answer.
    const folders = new Set(this.comparison.pairs.map(({ path }) => posix.dirname(path)));
    const near = [...folders].flatMap((folder) => this.files.expand(`${folder}/*`));
    return new Walk(this, new Set([...this.entryPoints().keys(), ...near, ...this.entries.keys()]));
  });

  /** A changed file is parsed anyway, so its comments are left out. In any other, a comment can add an edge. */
  private async scan(entry: Entry, language: Language | null): Promise<{ edges: Edge[]; needs: Need[] }> {
    const { files, comparison } = this;
    const { path } = entry;
    // Without a language, it is C or a text that C includes, or else what a bundler's plugin loads, such as a component.
    const isText = language || C_CODE.test(path) || !isProgram(entry);
    if (!isText || entry.kind === 'symlink' || entry.size > MAX_WHOLE_FILE_BYTES) return { edges: [], needs: [] };
    const hasTests = language?.id === 'rust' && /cfg\((?:all\([^()]{0,200})?\btest\b/.test(sourceTextOf(entry));
    const read = language && (this.changed.has(path) || hasTests) && (await factsOf(comparison, entry, language));
    const facts = read && isRead(read) && read.doubt === null && read.misread === null ? read : null;
    const text = facts ? withoutComments(sourceTextOf(entry), facts.kinds) : sourceTextOf(entry);
    const rules = (language ?? javascript).loading;
    const [edges, unresolved, resolved] = [new Set<Edge>(), [] as Import[], new Map<string, Edge>()];
    const regionAt = (at: number) => facts && regionRoleAt(facts.regions, at);
    for (const each of rules.imports?.(text) ?? []) {
      const { module, at } = each;
      if (!resolved.has(module))
        resolved.set(module, { how: 'imports', targets: rules.resolve!(files, module, path, 'any') });
      const [edge, region] = [resolved.get(module)!, regionAt(at)];
      if (edge.targets.length === 0) unresolved.push(each);
      else if (region === 'tests') edges.add({ ...edge, only: region });
      else
        edges.add(region || rules.isOptional?.(text, at, edge.targets, files) ? { ...edge, only: 'on request' } : edge);
    }
    const others = language
      ? [rules.guesses?.(text, path, files) ?? [], namedFiles(text, path, files)]
      : [includedFiles(text, path, files)];
    for (const references of others) for (const each of references) if (regionAt(each.at) !== 'tests') edges.add(each);
    const needs = unresolved.length > 0 ? [...(rules.needs?.(unresolved, text, path, files) ?? [])] : [];
    // Until it is copied, a piece of a string keeps the whole of it in memory.
    return { edges: [...edges].filter(({ targets }) => targets.length > 0), needs: structuredClone(needs) };
  }

  /** Whether a changed file of another name is a script that does something. Many a short text is valid JavaScript. */
  async hidesScript(entry: Entry, loader: Language): Promise<boolean> {
    if (
      loader.family !== javascript.family ||
      !this.changed.has(entry.path) ||
      /\.(?:[cm]?[jt]sx?|json|map)$/.test(entry.path)
    )
      return false;
    const facts = await factsOf(this.comparison, entry, nodeScript);
    return isRead(facts) && facts.calls.length > 0;
  }

  /** Where a file leads, and what it imports in vain. */
  linksOf(path: string, language = languageOf(this.entries.get(path)!)) {
    const key = `${language?.id} ${path}`;
    if (!this.scans.has(key)) this.scans.set(key, this.scan(this.entries.get(path)!, language));
    return this.scans.get(key)!;
  }

  /** The files that a file refers to, in any way or in one. */
  async targetsOf(path: string, way?: Edge['how']): Promise<Set<string>> {
    const edges = (await this.linksOf(path)).edges.filter(({ how }) => how === (way ?? how));
    const targets = new Set(edges.flatMap((edge) => edge.targets));
    return new Set([...targets].flatMap((target) => this.files.expand(target)));
  }
}

/** Only a bundler's plugin can make sense of these, unless what they hold is JavaScript after all. */
const ASSET = /\.(?:css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|woff2?|ttf|html?|md|ya?ml|g(?:raph)?ql)$/;

/** What a file is to a language that is told to load it. Null for declarations, which give it nothing. */
async function takenBy(loader: Language, entry: Entry, comparison: Comparison): Promise<Taken | null> {
  const own = languageOf(entry);
  const isUsual = (own?.family === loader.family && !own.declarative) || isCompiled(entry) || entry.kind === 'symlink';
  if (isUsual || (loader.id === 'go' && isUnreadCode(entry))) return { as: 'code', language: own };
  if (loader.family !== javascript.family) return { as: 'code', language: loader };
  if (entry.path.endsWith('.json')) return { as: 'data', language: null };
  // Node runs a file of any other name as JavaScript. TypeScript's imports of declarations never get to it.
  if (own?.declarative && loader !== javascript && loader !== nodeScript) return null;
  const facts = await factsOf(comparison, entry, nodeScript);
  if (isRead(facts) || (facts.stopped && !isProgram(entry))) return { as: 'code', language: nodeScript };
  return own?.declarative ? null : { as: ASSET.test(entry.path) ? 'data' : 'code', language: own };
}

/** What a file is by its own name and content, where no language is known to be handed it. */
function takenAsItIs(entry: Entry, isCode = isProgram(entry)): Taken | null {
  return languageOf(entry)?.declarative ? null : { as: isCode ? 'code' : 'data', language: languageOf(entry) };
}

const STRENGTH = { tests: 0, data: 1, code: 2 };
const VERBS = {
  imports: 'imported by',
  includes: 'included by',
  names: 'named in',
  computes: 'may be loaded by a path computed in',
};

/** Follows edges from some starts, those of the highest rank first, and only as far as the questions so far needed. */
export class Walk {
  private readonly loads = new Map<string, Load>();
  private readonly followed = new Set<string>();
  private readonly pending: string[] = [];
  /** They wait until every import is followed, which gives the better reason. */
  private readonly guesses: [from: string, edge: Edge][] = [];
  /** By rank: what begins when the walk comes down to it. */
  private readonly waiting = new Map<number, (() => Promise<void>)[]>();
  private rank = RANKS.main + 1;
  private next = 0;
  private step: Promise<void> | undefined;

  constructor(
    private readonly graph: Graph,
    starts: Iterable<string>,
    private readonly follows: (how: Edge['how'], from: string, to: string) => boolean = () => true,
  ) {
    for (const path of starts) {
      const start = graph.startOf(path);
      if (start) addTo(this.waiting, start.rank, () => this.begin(path, start));
    }
  }

  private arrive(path: string, load: Omit<Load, 'rank'>): void {
    const known = this.loads.get(path);
    if (known && STRENGTH[known.as] >= STRENGTH[load.as]) return;
    this.loads.set(path, { ...load, rank: this.rank });
    if (load.as !== 'data') this.pending.push(path);
  }

  private async begin(path: string, { reason, loader }: Handed): Promise<void> {
    // A file that could run by itself is still a test, if tests alone are seen to load it.
    if (!loader && this.loads.get(path)?.as === 'tests') return;
    const entry = this.graph.entries.get(path)!;
    const taken = loader ? await takenBy(loader, entry, this.graph.comparison) : takenAsItIs(entry, true);
    if (taken) this.arrive(path, { ...taken, reason, from: null });
  }

  private async lead(from: string, { how, targets }: Edge, inTests: boolean): Promise<void> {
    const { files, entries, comparison } = this.graph;
    const loader = this.loads.get(from)!.language ?? javascript;
    const isGuess = how === 'computes' || this.loads.get(from)!.isGuess;
    for (const target of targets) {
      const key = `${inTests} ${how} ${loader.id} ${target}`;
      if (this.followed.has(key)) continue;
      this.followed.add(key);
      for (const path of files.expand(target).filter((each) => this.follows(how, from, each))) {
        const [entry, isCode] = [entries.get(path)!, how === 'includes' || undefined];
        const isHanded = how === 'imports' || (how === 'computes' && (await this.graph.hidesScript(entry, loader)));
        const taken = isHanded ? await takenBy(loader, entry, comparison) : takenAsItIs(entry, isCode);
        // What lies beside a loader, or anywhere in the package, is not for that reason its data.
        if (!taken || (taken.as === 'data' && how === 'computes' && !/[^.]\/\*\*$/.test(target))) continue;
        const verb = inTests ? 'compiled only for the tests of' : taken.as === 'code' ? VERBS[how] : 'read by';
        this.arrive(path, { ...taken, ...(inTests && { as: 'tests' }), reason: `${verb} ${from}`, from, isGuess });
      }
    }
  }

  private async visit(from: string): Promise<void> {
    const { as, language } = this.loads.get(from)!;
    for (const edge of (await this.graph.linksOf(from, language)).edges) {
      const inTests = as === 'tests' || edge.only === 'tests';
      if (edge.only === 'on request' && this.rank > RANKS.open)
        addTo(this.waiting, RANKS.open, () => this.lead(from, edge, inTests));
      else if (edge.how === 'imports') await this.lead(from, edge, inTests);
      else if (!inTests) this.guesses.push([from, edge]);
    }
  }

  private async advance(): Promise<void> {
    await breathe();
    if (this.next < this.pending.length) await this.visit(this.pending[this.next++]!);
    else if (this.guesses.length > 0)
      for (const [from, edge] of this.guesses.splice(0)) await this.lead(from, edge, false);
    else for (const begin of this.waiting.get(--this.rank) ?? []) await begin();
    // A step that fails stays in place, and so fails every later question too.
    this.step = undefined;
  }

  /** How a file is loaded. The answer leaves out what only ranks below `least` lead to. */
  async loadOf(path: string, least = RANKS.unplaced): Promise<Load | undefined> {
    while (this.loads.get(path)?.as !== 'code' && this.rank >= least) await (this.step ??= this.advance());
    const load = this.loads.get(path);
    return load && load.rank >= least ? load : undefined;
  }

  /** All that is loaded as code, at `least` that rank. */
  async code(least = RANKS.unplaced): Promise<[path: string, load: Load][]> {
    await this.loadOf('', least);
    return [...this.loads].filter(([, { as, rank }]) => as === 'code' && rank >= least);
  }
}
