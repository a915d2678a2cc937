// A package's public API, in the terms that all languages share. Files are read as a lookup reaches them, so lookups
// are asynchronous. Await each before the next: one that is under way is taken for a cycle.
import { hash } from 'node:crypto';
import type { Entry } from '../core/archive/entry';
import type { ApiChange, Grade } from '../model/insights';
import type { Side, Sides } from '../model/report';
import type { FileTree } from './loading';
import { acyclic, firstOf, inTurn } from './lookups';

type Awaitable<T> = T | Promise<T>;

export interface Spot {
  path: string;
  line: number;
}

export interface Parameter {
  name: string;
  line: number;
  /** How a caller gives it. The two `rest` kinds take whatever is left over. */
  passed: 'by-position' | 'by-name' | 'either-way' | 'rest' | 'named-rest';
  optional: boolean;
  type: string | null;
  default: string | null;
}

export interface Signature {
  line: number;
  parameters: Parameter[];
  returns: string | null;
  /** A decorator may accept what the parameters do not. */
  wrapped: boolean;
  typeParameters?: string[] | undefined;
  /** It takes any arguments, as a function of untyped JavaScript does. */
  lenient?: true;
}

/** Whether callers hand a type to the package, and whether they get it back. */
export interface Flow {
  input: boolean;
  output: boolean;
}

/** Things that callers rely on or put up with, each under the words that tell of a change in it. */
export type Terms = Record<string, Grade>;

/** One public thing. */
export interface Declaration extends Spot {
  /** `unknown` is what comes from another package or from compiled code. */
  kind: 'module' | 'class' | 'interface' | 'function' | 'value' | 'type' | 'unknown';
  optional: boolean;
  deprecated: boolean;
  type: string | null;
  signatures: Signature[];
  /** Where two declarations have the same, their members need not be read. */
  fingerprint(): Awaitable<string | null>;
  scope(): Awaitable<Scope | null>;
  flow?: Flow;
  /** In their order. Their names mean nothing to a caller. */
  typeParameters?: string[] | undefined;
  /** Whether it can be called or constructed. Null where only its type would tell. */
  callable: boolean | null;
  /** `type` is what the compiler goes by, so any change of it breaks. */
  exact?: boolean;
  /** What callers may rely on, each under the words that tell of its loss. */
  offers?: Terms;
  /** What callers must put up with, each under the words that tell of its coming. */
  demands?: Terms;
  /** What this member does, when it is new, to those who implement, build or match its holder. */
  burden?: { reason: string; grade: Grade };
  /** Others cannot implement, build or match it whole, so no new member burdens them. */
  closed?: boolean;
  /** For a function without types: the object that its body builds and returns. */
  result?(): Awaitable<Declaration | undefined>;
  /** Finds the class or interface that one of its types names. */
  typeNamed?(type: string): Awaitable<Declaration | undefined>;
}

/** A name in a scope. What it stands for is looked up only when that may have changed. */
export interface ScopedName extends Spot {
  /** Set when that can be told without a lookup, as for a file that is the same on both sides: equal values mean no change. */
  settled: string | null;
  inherited?: boolean;
  /** It can be reached, but nothing says that it is meant to be. No change in it is worse than `may-break`. */
  unadvertised?: boolean;
  resolve(): Awaitable<Declaration>;
}

export interface Scope {
  /** For a class: the length of its longest chain of bases. */
  ancestors?(): number | Promise<number>;
  /** The public names. */
  names(): Awaitable<string[]>;
  /** Finds a name that is still reachable, public or not. */
  find(name: string): Awaitable<ScopedName | undefined>;
  /** Why a name that is not found may exist all the same; null when it cannot. */
  doubt(name: string): Awaitable<string | null>;
}

/** One side's files. */
export interface ApiSources {
  entries: Map<string, Entry>;
  /** The same, as resolvers take them. */
  files: FileTree;
  /** The other side has the same bytes at this path. */
  isUnchanged(path: string): boolean;
  /** What the language's reader drew of a file. Null if it could not, which the result then says. */
  outline(path: string): Promise<unknown>;
  /** Starts to read files whose outlines will be asked for. */
  prepare(paths: readonly string[]): void;
}

export interface Surfaces {
  /** The names in a root are whole symbols, such as `demo/client` or `demo`. */
  roots: Sides<Scope>;
  /** The roots that are declared a second time, for another way to load them. */
  variant?: Sides<Scope> & { name: string };
  /** What was compared, in sentences. */
  notes: string[];
  /** What could not be read, each in a few words. */
  unread?: string[];
  /** Changes to how the package is loaded, which no declaration shows. */
  changes?: ApiChange[];
  /** The names by which a project imports the package. A module's name is one of them, or starts with one. */
  importNames: string[];
  /** The name that an import binds by itself, where the package chooses it. */
  boundName?(module: string): string | undefined;
  /** Modules are loaded by other rules than the type checker's, so it may pass an import that fails. */
  hasOwnLoader?: true;
  /** What has become of this way to import a module that is still there. */
  importChange?(module: string, loader: Loader): Pick<ApiChange, 'change' | 'grade' | 'detail'> | undefined;
  /** What an import of `module` gives. Where this is left out, the root finds it. */
  imported?(side: Side, module: string, loader: Loader): Awaitable<ScopedName | undefined>;
}

/** How JavaScript asks for a module: Node has two ways, and the type checker a third. A stylesheet has its own. */
export type Loader = 'require' | 'import' | 'types' | 'style';

/** A doubt that counts only when it is new: a name that had to be spelt out before was not among those computed. */
export const COMPUTED_NAMES = 'some of its names are computed';

/** Why a name that the new scope lacks may be there all the same. */
export async function doubtAboutLoss(scopes: Sides<Scope>, name: string): Promise<string | null> {
  const doubt = await scopes.new.doubt(name);
  return doubt === COMPUTED_NAMES && (await scopes.old.doubt(name)) !== null ? null : doubt;
}

export function apiChange(
  symbol: string,
  change: ApiChange['change'],
  grade: Grade,
  detail: string | null,
  { side, path, line }: Pick<ApiChange, 'side' | 'path' | 'line'>,
): ApiChange {
  return { symbol, change, breaking: grade === 'breaks', detail, side, path, line, grade };
}

const none = () => null;
const CALLABLE: Partial<Record<Declaration['kind'], boolean>> = { function: true, class: true, module: false };

export function declaration(
  kind: Declaration['kind'],
  { path, line }: Spot,
  rest: Partial<Declaration> = {},
): Declaration {
  return {
    kind,
    path,
    line,
    optional: false,
    deprecated: false,
    type: null,
    signatures: [],
    fingerprint: none,
    scope: none,
    callable: CALLABLE[kind] ?? null,
    ...rest,
  };
}

export function nameFor(declared: Declaration): ScopedName {
  return { path: declared.path, line: declared.line, settled: null, resolve: () => declared };
}

export const unknownAt = (spot: Spot): ScopedName => nameFor(declaration('unknown', spot));

/** A name that is looked up once, when it is first resolved. One that leads back to itself is unknown. */
export function lazyName(spot: Spot, lookUp: ScopedName['resolve'], settled: string | null = null): ScopedName {
  return { path: spot.path, line: spot.line, settled, resolve: acyclic(declaration('unknown', spot), lookUp) };
}

export function scopeOfNames(names: ReadonlyMap<string, ScopedName>, doubt: Scope['doubt'] = none): Scope {
  return { names: () => [...names.keys()], find: (name) => names.get(name), doubt };
}

/** Looks up `a.b.c`, given what `a` is. */
export async function descend(
  start: ScopedName | undefined,
  names: readonly string[],
): Promise<ScopedName | undefined> {
  let found = start;
  for (const name of names) found = await (await (await found?.resolve())?.scope())?.find(name);
  return found;
}

type Bases = () => ScopedName[] | Promise<ScopedName[]>;

/** Each class is compared with all that it inherits, so a longer chain of bases is cut, as if it left the package. */
export const MAX_ANCESTORS = 32;

/** A class or an interface with what it inherits. `doubt` is asked about a name that none of them has. */
export function inheritingScope(own: Scope, bases: Bases): Scope {
  const scopes = acyclic<(Scope | null)[]>([], async () =>
    inTurn(await bases(), async (base) => {
      const scope = await (await base.resolve()).scope();
      return ((await scope?.ancestors?.()) ?? 0) < MAX_ANCESTORS ? scope : null;
    }),
  );
  return {
    ancestors: acyclic(0, async () =>
      (await inTurn(await scopes(), (scope) => scope?.ancestors?.() ?? 0)).reduce(
        (most, each) => Math.max(most, each + 1),
        0,
      ),
    ),
    names: acyclic<string[]>([], async () => [
      ...new Set((await inTurn([own, ...(await scopes())], (scope) => scope?.names() ?? [])).flat()),
    ]),
    find: acyclic<ScopedName | undefined, string>(undefined, async (name) => {
      const found = await own.find(name);
      if (found) return found;
      const inherited = await firstOf(await scopes(), (scope) => scope?.find(name));
      return inherited && { ...inherited, inherited: true };
    }),
    doubt: acyclic<string | null, string>(null, async (name) => {
      const all = await scopes();
      if (all.includes(null)) return 'it may be inherited from a base that is not in this package';
      return (await firstOf([own, ...all], (scope) => scope!.doubt(name))) ?? null;
    }),
  };
}

/** Stands for a declaration's own content with that of all that it inherits. */
export function inheritingFingerprint(own: string, bases: Bases): () => string | null | Promise<string | null> {
  return acyclic<string | null>(null, async () => {
    const prints = await inTurn(await bases(), async (base) => {
      if (base.settled !== null) return base.settled;
      const declared = await base.resolve();
      return declared.kind === 'unknown' ? '' : declared.fingerprint();
    });
    if (prints.length === 0) return own;
    return prints.includes(null) ? null : hash('sha256', [own, ...prints].join('\0'));
  });
}
