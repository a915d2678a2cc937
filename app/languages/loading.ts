// What a language tells the module graph: where its files name other files, and which files those names mean.
import { posix } from 'node:path';
import { type Entry, textOf } from '../core/archive/entry';
import { MAX_READ_BYTES } from '../model/limits';
import { addTo } from '../model/multimap';
import { oncePer } from '../model/once';
import { lazily } from './lookups';
import type { Extent } from './positions';
import type { Loader } from './surface';

/** The files of one side of a package, or of a project. Resolvers see nothing else. */
export class FileTree {
  constructor(
    readonly name: string | null,
    readonly entries: ReadonlyMap<string, unknown>,
    /** Null for a file that is missing or cannot be read. */
    readonly text: (path: string) => string | null,
    readonly isProject = false,
  ) {}

  readonly has = (path: string): boolean => this.entries.has(path);

  private readonly index = lazily(() => {
    const [folders, named] = [new Map<string, string[]>([['.', []]]), new Map<string, string[]>()];
    for (let path of this.entries.keys()) {
      for (let isKnown = false; !isKnown;) {
        const slash = path.lastIndexOf('/');
        const folder = slash < 0 ? '.' : path.slice(0, slash);
        isKnown = folders.has(folder);
        addTo(folders, folder, path);
        addTo(named, path.slice(slash + 1), path);
        path = folder;
      }
    }
    return { folders, named };
  });

  /** By a folder's path, without its last slash: the paths of the files and folders directly in it. The root is `.`. */
  get folders(): ReadonlyMap<string, string[]> {
    return this.index().folders;
  }

  /** By the last part of a path: the files and folders that have it. */
  get named(): ReadonlyMap<string, string[]> {
    return this.index().named;
  }

  /** `FOLDER/*` stands for the files in a folder, `FOLDER/**` for those at any depth, and a file for itself. */
  expand(target: string): string[] {
    const stars = /\/\*\*?$/.exec(target)?.[0];
    if (!stars || this.has(target)) return [target].filter(this.has);
    const paths = new Set(this.folders.get(target.slice(0, -stars.length)));
    if (stars === '/**') for (const path of paths) for (const inner of this.folders.get(path) ?? []) paths.add(inner);
    return [...paths].filter(this.has);
  }
}

export const treeOf = (entries: Map<string, Entry>, name: string | null = null): FileTree =>
  new FileTree(name, entries, (path) =>
    (entries.get(path)?.size ?? Infinity) <= MAX_READ_BYTES ? textOf(entries.get(path)!) : null,
  );

/** `any` is every way to run code at once: under all conditions, and with all that a bundler would try. */
export type Way = Loader | 'any';

export interface Import {
  /** As `resolve` takes it. */
  module: string;
  /** Where it stands in the text. */
  at: number;
}

export interface Reference {
  /** `names` is a string that is a file's path. `computes` is a part of a path that is put together at run time. */
  how: 'imports' | 'includes' | 'names' | 'computes';
  at: number;
  /** As `FileTree.expand` takes them. */
  targets: string[];
}

/** What an import cannot do without, and the package does not hold. */
export interface Need {
  kind: 'file' | 'package';
  name: string;
  at: number;
}

/**
 * How readily a file is loaded. `main` is by installing the package or importing its bare name, `named` by another way
 * that its manifest offers, and `open` by anyone who knows its path or turns its feature on.
 */
export const RANKS = { main: 3, named: 2, open: 1, unplaced: 0 };

/** Why a file can run with no reference to it. */
export interface Start {
  reason: string;
  rank: number;
}

export const UNPLACED: Start = { reason: 'Tare cannot tell what loads it', rank: RANKS.unplaced };

export interface LoadingRules {
  /** The files that the package's manifest offers to its users. */
  entryPoints?(files: FileTree): Map<string, Start>;
  /** Null for a file that needs a reference, and `tests` for one that is a test or an example unless it has one. */
  standing(path: string, files: FileTree): Start | 'tests' | null;
  /** The language's one pattern for imports. It needs no parse, so most unchanged files are never parsed. */
  imports?(text: string): Iterable<Import>;
  /**
   * The language's one resolver. `importer` is null for the package's user. Unless `way` is `any`, it gives the files
   * that the import runs in their order, and the last is the module itself.
   */
  resolve?(files: FileTree, module: string, importer: string | null, way: Way): string[];
  /** The paths of the modules directly in a module, by name. */
  submodules?(files: FileTree, path: string): Map<string, string>;
  /** The other ways in which a text may lead to files. */
  guesses?(text: string, path: string, files: FileTree): Iterable<Reference>;
  /** Whether the import at this place is left out until the package's user asks for it. */
  isOptional?(text: string, at: number, targets: string[], files: FileTree): boolean;
  /** Of the imports that lead to no file, those that are neither guarded nor of the standard library. */
  needs?(unresolved: Import[], text: string, path: string, files: FileTree): Iterable<Need>;
  /** The fields that decide what loads, by the pattern of their manifest's path. */
  manifests?: [path: RegExp, fields: (text: string) => Extent[]][];
}

export const extentsOf = (pattern: RegExp) => (text: string) =>
  Array.from(text.matchAll(pattern), ({ index, 0: field }): Extent => ({ start: index, end: index + field.length }));

/** Finds the tables of a TOML file whose names start with one of `names`, and the lines that set one of `keys`. */
export const tablesNamed = (names: string, keys = names) =>
  extentsOf(
    new RegExp(String.raw`^[ \t]*(?:\[[[ "']*(?:${names})\b.*(?:\r?\n(?![ \t]*\[).*)*|(?:${keys})[ .=].*)`, 'gm'),
  );

/** What stands before a position on its line, up to a length that any statement at the margin keeps to. */
export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - 400), at);
  return before.slice(before.lastIndexOf('\n') + 1).replace(/^\ufeff/, '');
}

export const beside = (path: string, relative: string): string =>
  posix.join(posix.dirname(path), relative).replace(/\/$/, '');

/** The folders around a path, the nearest first. The last is the root. */
export function foldersAround(path: string): string[] {
  const folders = [posix.dirname(path)];
  while (/[^./]/.test(folders.at(-1)!)) folders.push(posix.dirname(folders.at(-1)!));
  return folders;
}

const TEST_FOLDER =
  /^(?:_{0,2}(?:tests?|specs?|mocks?|fixtures?|snapshots?|examples?)_{0,2}|testdata|test[-_]\w+|\w+[-_]tests?|samples?|demos?|bench(?:es|marks?)?|e2e)$/i;
const TEST_FILE = /^(?:test_|conftest\.py$|tests?\.[cm]?[jt]s$)|[._-](?:test|spec|bench)\.\w+$|\.test-d\.ts$/;
/** In a wheel every folder is installed to be imported, and `samples` or `mock` may well be a feature's name. */
const TEST_FOLDER_IN_WHEEL = /^(?:_?tests?|_?examples?|testdata)$/;
/** No runner of Python's tests looks for a `spec` or a `bench`. */
const PYTHON_TEST_FILE = /^(?:test_|conftest\.py$)|[._-]test\.\w+$/;

export const isTestFolder = (name: string): boolean => TEST_FOLDER.test(name);
export const isWheel = oncePer(({ folders }: FileTree) =>
  folders.get('.')!.some((path) => path.endsWith('.dist-info')),
);
const plainName = (name: string) => name.toLowerCase().replaceAll('_', '-');

/** Whether a path is named like a test, an example or a part of the documentation's build. */
export function isNamedAsTest(path: string, files: FileTree): boolean {
  const parts = path.split('/');
  const pattern = isWheel(files) ? TEST_FOLDER_IN_WHEEL : TEST_FOLDER;
  const isAside = (folder: string, at: number) =>
    plainName(folder) !== plainName(files.name ?? '') && (pattern.test(folder) || (at === 0 && /^docs?$/.test(folder)));
  const name = parts.pop()!;
  return (isWheel(files) || name.endsWith('.py') ? PYTHON_TEST_FILE : TEST_FILE).test(name) || parts.some(isAside);
}
