// What a project's files say about an install, beyond which packages they lock. A reader leaves out only what it knows
// to install nothing else. All the rest becomes a term, and a term that changes has to be accounted for.
import type { LockedSource } from './lock-format';
import { entriesOf } from './manifest';

/**
 * A `choice` only picks among packages that are locked, or decides where they go. A `checksum` may come and go, and
 * matters where it takes another value. A `source` names a registry. A term without a kind is not understood.
 */
export type TermKind = 'choice' | 'checksum' | 'source' | 'override' | 'scripts' | 'cooldown' | 'patch';

export interface Term {
  /** The keys that lead to it. */
  path: string[];
  value: string;
  kind?: TermKind | undefined;
  /** The package whose own row accounts for a change of it. */
  about?: string | undefined;
}

/** A dependency as a manifest states it. */
export interface Declaration {
  /** As the registry knows it: never an alias. */
  name: string;
  /** The name that the project gives it, where that is another. */
  as?: string;
  range: string;
  /** The lowest version that the range allows, where it has one. */
  lowest?: string | undefined;
  dev: boolean | null;
  features?: string[];
  /** Set where it does not come from a registry. */
  source?: LockedSource | undefined;
  /** `never` is for what no lockfile holds, such as a build backend, and `maybe` for what a lockfile may leave out. */
  locked?: 'never' | 'maybe' | undefined;
}

export interface InstallFileContents {
  terms: Term[];
  declarations?: Declaration[];
  /** The package that a manifest describes. */
  name?: string | undefined;
}

/** A file beside the lockfiles that decides what is installed. */
export interface InstallFile {
  /** Matches its path in the project. */
  path: RegExp;
  /** It may throw for a text that is malformed, which is then compared line by line. */
  read(text: string): InstallFileContents;
}

const isTable = (value: unknown) => typeof value === 'object' && value !== null && !(value instanceof Date);

/** One term for each value in nested data. The order of keys and of a list's plain values says nothing. */
export function termsOf(value: unknown, path: string[], marks: Pick<Term, 'kind' | 'about'> = {}): Term[] {
  if (value === undefined) return [];
  if (!isTable(value)) return [{ path, value: value instanceof Date ? value.toISOString() : String(value), ...marks }];
  const isList = Array.isArray(value);
  // An empty list of what is allowed forbids all, and no list may allow all.
  if (isList && value.length === 0 && marks.kind === 'scripts') return [{ path, value: '[]', ...marks }];
  return entriesOf(value).flatMap(([key, each]) =>
    termsOf(each, isList && !isTable(each) ? path : [...path, key], marks),
  );
}

/** By the keys that they match, in lower case and without hyphens and underscores. */
export type KeyKinds = Partial<Record<TermKind | 'harmless', RegExp>>;

/** Matches the whole of any of these patterns, which stand apart by spaces. */
export const anyOf = (patterns: string) => new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);

export function kindOfKey(key: string, kinds: KeyKinds): TermKind | 'harmless' | undefined {
  const plain = key.toLowerCase().replace(/[-_]/g, '');
  return (Object.keys(kinds) as (keyof KeyKinds)[]).find((kind) => kinds[kind]!.test(plain));
}

/** The terms of a table, but for its harmless keys. */
export function termsOfTable(table: unknown, kinds: KeyKinds, path: string[] = []): Term[] {
  return entriesOf(table).flatMap(([key, value]) => {
    const kind = kindOfKey(key, kinds);
    return kind === 'harmless' ? [] : termsOf(value, [...path, key], { kind });
  });
}

/** A file that Tare cannot take apart, such as a program. Its lines mean what they do by their order. */
export const wholeFile = (path: RegExp, kind?: TermKind): InstallFile => ({
  path,
  read: (text) => ({ terms: [wholeText(text, kind)] }),
});

export const wholeText = (text: string, kind?: TermKind): Term => ({ path: [], value: text.trimEnd(), kind });
