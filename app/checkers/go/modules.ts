// Finds the packages that a Go project's imports lead to, in its own folders and in its modules, and writes them out.
import { join, posix } from 'node:path';
import { textOf } from '../../core/archive/entry';
import type { Snapshot } from '../../core/snapshot';
import { parseGoMod } from '../../ecosystems/go/go-mod';
import { manifestText } from '../../ecosystems/roots';
import { imports as importsIn } from '../../languages/go/loading';
import { foldersAround } from '../../languages/loading';
import { MAX_READ_BYTES } from '../../model/limits';
import { groupedBy } from '../../model/multimap';
import { onceEach, oncePer } from '../../model/once';
import type { Side } from '../../model/report';
import type { CheckerTask, Package } from '../checker';
import { isSafePath, writeProjectFiles, writeScratchFile } from '../scratch';

/** One package of Go, which is a folder of a module or of the project. */
export interface GoPackage {
  /** Where its files were written. */
  folder: string;
  /** Its folder within its module or within the project. */
  path: string;
  imports: string[];
  /** Null for one of the project. */
  module: Module | null;
}

export interface Module {
  pkg: Package;
  /** The versions that its go.mod asks for, by the modules' paths. */
  requires: Map<string, string>;
  /** The 22 of `go 1.22`. */
  minor: number;
}

const isSkipped = (path: string) => /(?:^|\/)(?:[._]|testdata\/)/.test(path);
const NEVER_BUILT = /^\/\/(?:go:| \+)build (?:ignore|tools)\b/m;
/** Imports stand before all declarations. Further on, the word may be in a string. */
const headOf = (text: string) =>
  text.slice(
    0,
    /^(?:func|type|var|const)[ (]/m.exec(
      text.replaceAll(/\/\*[^]*?(?:\*\/|$)/g, (comment) => ' '.repeat(comment.length)),
    )?.index,
  );

export function importsOfFile(text: string): string[] {
  const head = headOf(text);
  if (NEVER_BUILT.test(head)) return [];
  return Array.from(importsIn(head.replaceAll(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, '')), ({ module }) => module);
}

export function readGoMod(text: string) {
  const directives = parseGoMod(text);
  const wordsOf = (wanted: string) => directives.filter(({ verb }) => verb === wanted).map(({ words }) => words);
  const replaced = wordsOf('replace').filter((words) => words.at(-2) === '=>');
  return {
    path: wordsOf('module')[0]?.[0],
    minor: Number(wordsOf('go')[0]?.[0]?.split('.')[1]?.match(/^\d+/)?.[0] ?? 0),
    requires: new Map(wordsOf('require').map(([name, version]) => [name!, version ?? ''])),
    /** The modules that a folder replaces, with that folder. */
    local: new Map(replaced.map((words) => [words[0]!, words.at(-1)!])),
    used: wordsOf('use').map(([folder]) => folder!),
  };
}

const filesByFolder = oncePer(({ entries }: Snapshot) =>
  groupedBy(
    [...entries.values()].filter(
      ({ path, kind, size }) => /(?<!_test)\.go$/.test(path) && kind === 'file' && size <= MAX_READ_BYTES,
    ),
    ({ path }) => posix.dirname(path),
  ),
);

/** The paths of the modules that could hold a package, the longest first, each with the package's folder in it. */
const splitsOf = (imported: string): [module: string, folder: string][] =>
  foldersAround(`${imported}/x`)
    .slice(0, -1)
    .map((module) => [module, imported.slice(module.length + 1) || '.']);

/** What both sides share: the project's own packages, and each module's once they are written. */
export class GoSources {
  /** The packages to check, by their import paths, with the project's paths of their files. */
  readonly own = new Map<string, string[]>();
  readonly unwritten: string[] = [];
  readonly root: string;
  readonly minor: number;
  /** The folder of each module that lies in the project. Null for one that a `replace` puts outside it. */
  private readonly local = new Map<string, string | null>();
  private readonly ownFiles: Map<string, string[]>;
  private modules = 0;

  constructor(readonly task: CheckerTask) {
    const { project, folder } = task;
    this.root = join(task.scratch, 'project');
    const read = (path: string) => readGoMod(project.text(path)?.replace(/^\ufeff/, '') ?? '');
    const inside = (from: string, path: string) => {
      const target = posix.join(from, path).replace(/\/$/, '');
      return !posix.isAbsolute(path) && (target === '.' || isSafePath(target)) ? target : null;
    };
    const main = read(posix.join(folder, 'go.mod'));
    const workspace = foldersAround(`${folder}/x`).find((each) => project.files.has(posix.join(each, 'go.work')));
    for (const used of workspace ? read(posix.join(workspace, 'go.work')).used : []) {
      const member = inside(workspace!, used);
      const path = member && read(posix.join(member, 'go.mod')).path;
      if (path) this.local.set(path, member);
    }
    for (const [name, target] of main.local) this.local.set(name, inside(folder, target));
    const name = main.path ?? 'the.project';
    this.local.set(name, folder);
    this.minor = main.minor;
    this.ownFiles = groupedBy(project.pathsLike(/\.go$/), posix.dirname);
    for (const [path, files] of this.ownFiles) {
      const holder = foldersAround(`${path}/x`).find(
        (each) => each === folder || project.files.has(posix.join(each, 'go.mod')),
      );
      const within = posix.relative(`/${folder}`, `/${path}`);
      const checked = files.filter((file) => task.serves(file) && !isSkipped(posix.join(within, posix.basename(file))));
      if (holder === folder && checked.length > 0) this.own.set(posix.join(name, within), checked);
    }
  }

  readonly ownPackage = onceEach((path: string): GoPackage | null => {
    const { project } = this.task;
    const files = this.ownFiles.get(path);
    if (!files) return null;
    this.unwritten.push(...writeProjectFiles(this.root, project, files));
    const imports = files.flatMap((file) => importsOfFile(project.text(file) ?? ''));
    return { folder: join(this.root, path), path, imports: [...new Set(imports)], module: null };
  });

  /** Undefined where the module is not the project's own. Null where it lies outside the project. */
  folderOf(module: string): string | null | undefined {
    return this.local.get(module);
  }

  readonly packagesOf = oncePer((snapshot: Snapshot) => {
    const root = join(this.task.scratch, 'modules', String(++this.modules));
    const { requires, minor } = readGoMod(manifestText(snapshot.entries.get('go.mod')));
    const known = new Map<string, GoPackage>();
    return (pkg: Package, path: string): GoPackage | undefined => {
      const entries = filesByFolder(snapshot).get(path);
      if (!entries || known.has(path)) return known.get(path);
      const imports = entries.flatMap((entry) => {
        const text = textOf(entry);
        return writeScratchFile(root, entry.path, text) ? importsOfFile(text) : [];
      });
      const found = {
        folder: join(root, path),
        path,
        imports: [...new Set(imports)],
        module: { pkg, requires, minor },
      };
      return known.set(path, found).get(path);
    };
  });
}

export interface Gathered {
  packages: Map<string, GoPackage>;
  /** The imports that could not be looked at: their module could not be fetched, or lies outside the project. */
  unknown: Map<string, Package | null>;
}

/** All that the project's packages import on one side, directly or not. */
export async function gather(sources: GoSources, side: Side): Promise<Gathered> {
  const { installs, moves, folder, signal } = sources.task;
  const install = installs[side];
  const { packages, unknown }: Gathered = { packages: new Map(), unknown: new Map() };
  const asked = new Set<string>();

  async function locate(imported: string, importer: Module | null): Promise<GoPackage | null> {
    for (const [name, path] of splitsOf(imported)) {
      const local = sources.folderOf(name);
      if (local === null) return unknown.set(imported, null) && null;
      // Before Go 1.17 a go.mod leaves out most indirect modules, and a new version may need one that the project lacks.
      const required = importer?.requires.get(name);
      const locked = local
        ? null
        : ((await install.find(name, folder)) ?? (required ? await install.find(name, importer!.pkg, required) : null));
      // A new major version has another path. While the project still has the old path, its imports stay as they were.
      const pkg =
        locked && (moves.find((move) => move.old?.name === name && move.new && move.new.name !== name)?.old ?? locked);
      const snapshot = pkg && (await install.open(pkg));
      if (pkg && !snapshot) return unknown.set(imported, pkg) && null;
      const found = local
        ? sources.ownPackage(posix.join(local, path))
        : snapshot && sources.packagesOf(snapshot)(pkg!, path);
      if (found) return found;
    }
    return null;
  }

  async function visit(imported: string, importer: Module | null): Promise<void> {
    const key = `${importer?.pkg.name} ${imported}`;
    if (packages.has(imported) || asked.has(key) || !isSafePath(imported)) return;
    asked.add(key);
    signal.throwIfAborted();
    const found = await locate(imported, importer);
    if (!found || packages.has(imported)) return;
    packages.set(imported, found);
    await Promise.all(found.imports.map((each) => visit(each, found.module)));
  }

  await Promise.all(Array.from(sources.own.keys(), (imported) => visit(imported, null)));
  return { packages, unknown };
}
