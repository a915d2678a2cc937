export interface ManifestLine {
  /** Null for what the registry says, and no file of the package. */
  path: string | null;
  line: number | null;
}

export interface Dependency extends ManifestLine {
  name: string;
  /** `runtime`, `optional`, `peer`, `dev`, `build`, or `extra:NAME`. */
  scope: string;
  range: string;
  /** It comes from git or from an address, not from a registry. */
  remote: boolean;
  /** Set where the code imports one name and gets the package of another. */
  alias?: { imported: string; installed: string };
}

export interface Field extends ManifestLine {
  /** The field's parts by name: scripts, commands. A field with a single value has one part, with an empty name. */
  parts: Map<string, string>;
}

/** Something that an installer or an interpreter runs or obeys without being asked. */
export interface Hook extends ManifestLine {
  rule: string;
  name: string;
  /** What it does, in a form that changes only when that does. */
  action: string;
  level: 'high' | 'medium';
  /** Ends the sentence "It …". */
  effect: string;
}

/** What a package says about itself, in the terms that all ecosystems share. */
export interface Manifest {
  dependencies: Dependency[];
  /** By the name under which the Overview lists them. Every field that the ecosystem has is here, even if empty. */
  fields: Map<string, Field>;
  hooks: Hook[];
  /** All that a user can switch on by name, where the ecosystem has such a thing. */
  features?: string[];
  /** The files that an install or a build starts. What they import runs too. */
  installScripts: string[];
  /** The places outside the registry from which it tells an installer to fetch, other than in a dependency's range. */
  detours: Hook[];
  /** What it puts on the user's path. */
  commands: (ManifestLine & { name: string })[];
  /** What it names as an entry point or a command, and does not ship. */
  missing: (ManifestLine & { field: string; target: string })[];
  /** Matches code that uses a dependency. Null where that cannot be told from its name. */
  usagePattern(dependency: Dependency): RegExp | null;
  /** Files that could not be read, and why. */
  problems: { path: string | null; reason: string }[];
}

export function emptyManifest(): Manifest {
  return {
    dependencies: [],
    fields: new Map(),
    hooks: [],
    installScripts: [],
    detours: [],
    commands: [],
    missing: [],
    usagePattern: () => null,
    problems: [],
  };
}

export function singleField(place: ManifestLine, value: string | undefined): Field {
  return { ...place, parts: new Map(value ? [['', value]] : []) };
}

export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** The line of the last of `needles`, each sought after the one before it. Null if one is missing. */
export function lineOfNeedles(text: string, ...needles: string[]): number | null {
  const index = needles.reduce((from, needle) => (from < 0 ? -1 : text.indexOf(needle, from)), 0);
  return index < 0 ? null : lineAt(text, index);
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The entries of what should be a JSON or TOML table. */
export function entriesOf(table: unknown): [string, unknown][] {
  return typeof table === 'object' && table !== null ? Object.entries(table) : [];
}

export const tableIn = (value: unknown): Record<string, unknown> => Object.fromEntries(entriesOf(value));
export const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
