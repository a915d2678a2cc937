import type { Entry } from '../../archive/entry';
import type { Degraded } from '../../model/report';
import type { Grammar } from '../../syntax/grammars';
import type { SyntaxNode } from '../../syntax/parser';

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
}

/** One public thing, in the terms that all languages share. */
export interface Declaration extends Spot {
  /** `unknown` is what comes from another package or from compiled code. */
  kind: 'module' | 'class' | 'interface' | 'function' | 'value' | 'type' | 'unknown';
  optional: boolean;
  deprecated: boolean;
  type: string | null;
  signatures: Signature[];
  /** Where two declarations have the same, their members need not be read. */
  fingerprint(): string | null;
  scope(): Scope | null;
  /** For an interface: whether callers hand it to the package, and whether they get it back. */
  flow?(): { input: boolean; output: boolean };
}

/** A name in a scope. What it stands for is looked up only when that may have changed. */
export interface Member extends Spot {
  /** Set when that can be told without a lookup, as for a file that is the same on both sides: equal values mean no change. */
  settled: string | null;
  inherited?: boolean;
  resolve(): Declaration;
}

export interface Scope {
  /** The public names. */
  names(): string[];
  /** Finds a name that is still reachable, public or not. */
  find(name: string): Member | undefined;
  /** Why a name that is not found may exist all the same; null when it cannot. */
  doubt(name: string): string | null;
}

/** One side's files, as a language's reader gets them. */
export interface Sources {
  entries: Map<string, Entry>;
  /** The other side has the same bytes at this path. */
  isUnchanged(path: string): boolean;
  /** Keep no node past the call. `path` is for a whole file. */
  parse<T>(grammar: Grammar, text: string, read: (root: SyntaxNode) => T, path?: string): T;
  degraded: Degraded[];
}

const none = () => null;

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
    ...rest,
  };
}

export function memberOf(declared: Declaration): Member {
  return { path: declared.path, line: declared.line, settled: null, resolve: () => declared };
}

export function lazily<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Guards a lookup that can lead back to itself: the inner call gets `fallback`. */
export function acyclic<T>(fallback: T, compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, fallback).set(key, compute(key));
    return known.get(key)!;
  };
}

/** A class or an interface with what it inherits. `doubt` is asked about a name that none of them has. */
export function inheritingScope(own: Scope, bases: () => Declaration[]): Scope {
  const scopes = () => bases().flatMap((base) => base.scope() ?? []);
  const names = acyclic<string[]>([], () => [
    ...new Set([...own.names(), ...scopes().flatMap((scope) => scope.names())]),
  ]);
  const find = acyclic<Member | undefined>(undefined, (name) => {
    const member = own.find(name);
    const inherited = member
      ? undefined
      : scopes()
          .map((scope) => scope.find(name))
          .find(Boolean);
    return member ?? (inherited && { ...inherited, inherited: true });
  });
  const doubt = acyclic<string | null>(null, (name) => {
    if (bases().some((base) => !base.scope())) return 'it may be inherited from a base that is not in this package';
    return [own, ...scopes()].map((scope) => scope.doubt(name)).find(Boolean) ?? null;
  });
  return { names: () => names(''), find, doubt };
}

/** A declaration's own text with that of all that it inherits. */
export function inheritingFingerprint(source: string, bases: () => Member[]): () => string | null {
  const fingerprint = acyclic<string | null>(null, () => {
    const prints = bases().map(
      (base) => base.settled ?? (base.resolve().kind === 'unknown' ? '' : base.resolve().fingerprint()),
    );
    return prints.includes(null) ? null : [source, ...prints].join('\0');
  });
  return () => fingerprint('');
}
