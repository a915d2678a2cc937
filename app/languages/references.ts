// How one file of a package leads to others. It is found in the text alone, since most of those files did not change
// and parsing them all would cost more than the rest of the analysis. So a comment or a string can add a reference.
import { posix } from 'node:path';
import type { Entry } from '../archive/entry';
import { oncePer } from '../model/once';

/** One side's files, with the look-ups that references need. */
export interface PackageFiles {
  name: string | null;
  entries: Map<string, Entry>;
  /** By a folder's path, without its last slash: the paths of the files and folders directly in it. The root is `.`. */
  folders: Map<string, string[]>;
  /** By the last part of a path: the files and folders that have it. */
  named: Map<string, string[]>;
}

export interface Reference {
  /** `names` is a string that is a file's path. `computes` is a part of a path that is put together at run time. */
  how: 'imports' | 'names' | 'computes';
  /** As the code has it. */
  written: string;
  /** Where it stands in the text. */
  at: number;
  /** Paths of files. `FOLDER/*` stands for the files in a folder, and `FOLDER/**` for those at any depth. */
  targets: string[];
  /** It may lie in code that is only compiled for tests. The file's regions decide. */
  maybeInTests?: boolean;
}

/** What an import cannot do without, and the package does not hold. */
export interface Need {
  kind: 'file' | 'package';
  name: string;
  /** Where the import stands in the text. */
  at: number;
}

export interface LoadingRules {
  /** The files that the package's manifest offers to its users, each with the reason. */
  entryPoints?(files: PackageFiles): Map<string, string>;
  /**
   * Why a file can run with no reference to it. Null if it needs one, and `tests` if it is a test or an example
   * unless it has one.
   */
  standing(path: string, files: PackageFiles): { runs: string } | 'tests' | null;
  references?(text: string, path: string, files: PackageFiles): Iterable<Reference>;
  /** Leaves out imports that may be optional, and those of the standard library. */
  needs?(text: string, path: string, files: PackageFiles): Iterable<Need>;
}

export const UNPLACED = { runs: 'Tare cannot tell what loads it' };

const TEST_FOLDER =
  /^(?:_{0,2}(?:tests?|specs?|mocks?|fixtures?|snapshots?|examples?)_{0,2}|testdata|test[-_]\w+|\w+[-_]tests?|samples?|demos?|bench(?:es|marks?)?|e2e)$/i;
const TEST_FILE = /^(?:test_|conftest\.py$|tests?\.[cm]?[jt]s$)|[._-](?:test|spec|bench)\.\w+$|\.test-d\.ts$/;

export const isTestFolder = (name: string): boolean => TEST_FOLDER.test(name);

/** In a wheel every folder is installed to be imported, and `samples` or `mock` may well be a feature's name. */
const TEST_FOLDER_IN_WHEEL = /^(?:_?tests?|_?examples?|testdata)$/;
export const isWheel = oncePer(({ folders }: PackageFiles) =>
  folders.get('.')!.some((path) => path.endsWith('.dist-info')),
);
const plainName = (name: string) => name.toLowerCase().replaceAll('_', '-');

/** Whether a path is named like a test, an example or a part of the documentation's build. */
export function isNamedAsTest(path: string, files: PackageFiles): boolean {
  const parts = path.split('/');
  const pattern = isWheel(files) ? TEST_FOLDER_IN_WHEEL : TEST_FOLDER;
  const isAside = (folder: string, at: number) =>
    plainName(folder) !== plainName(files.name ?? '') && (pattern.test(folder) || (at === 0 && /^docs?$/.test(folder)));
  return TEST_FILE.test(parts.pop()!) || parts.some(isAside);
}

export const beside = (path: string, relative: string): string =>
  posix.join(posix.dirname(path), relative).replace(/\/$/, '');

const PATH_STRING = /["'`]([\w@$-]*[./][\w@$./-]*)(?=["'`])/g;
const OWN_PLACE = /__dirname|__filename|import\.meta\.|__file__|__FILE__|__dir__|resources|pkgutil/;
/** Past this, a name such as `index.js` says nothing about which file is meant. */
const MAX_NAMESAKES = 4;

/** The strings of a text that are the path of a shipped file, or its name in code that looks for files beside itself. */
export function* namedFiles(text: string, path: string, files: PackageFiles): Generator<Reference> {
  const seen = new Set<string>();
  let looksAround: boolean | undefined;
  for (const { 1: written = '', index: at } of text.matchAll(PATH_STRING)) {
    const namesakes = files.named.get(written.slice(written.lastIndexOf('/') + 1));
    if (!namesakes || seen.has(written)) continue;
    seen.add(written);
    const fromRoot = written.startsWith(`${files.name}/`) ? written.slice(files.name!.length + 1) : written;
    const isFile = (each: string) => files.entries.has(each);
    let targets = [beside(path, written), posix.normalize(fromRoot)].filter(isFile).slice(0, 1);
    if (targets.length === 0 && namesakes.length <= MAX_NAMESAKES && (looksAround ??= OWN_PLACE.test(text))) {
      const ending = `/${written.replace(/^(?:\.{0,2}\/)+/, '')}`;
      targets = namesakes.filter((each) => isFile(each) && `/${each}`.endsWith(ending));
    }
    if (targets.length > 0) yield { how: 'names', written, at, targets };
  }
}
