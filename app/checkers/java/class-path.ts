// One side's class path. Only class files are written, so a jar's plugins, processors and `Class-Path` are never found.
import { join, posix } from 'node:path';
import { bytesOf } from '../../core/archive/entry';
import { breathe } from '../../core/pacing';
import type { Snapshot } from '../../core/snapshot';
import { mavenManifest } from '../../ecosystems/maven/manifest';
import { MAX_READ_BYTES } from '../../model/limits';
import { groupedBy } from '../../model/multimap';
import { oncePer } from '../../model/once';
import type { Side } from '../../model/report';
import type { CheckerTask, Package } from '../checker';
import { writeScratchFile } from '../scratch';

export interface Jar {
  pkg: Package;
  snapshot: Snapshot;
  /** Where its class files are written. */
  folder: string;
}

export interface ClassPath {
  jars: Jar[];
  /** The packages that could not be fetched, or of which the user gave only the sources. */
  failed: Package[];
  /** For each upgraded package, what its POM needs to compile against and the class path lacks. */
  lacking: Map<Package, string[]>;
}

const isClass = (path: string) => path.endsWith('.class') && !/^META-INF\/|module-info\.class$/.test(path);
/** A class file names each class that it refers to in this form, alone or after the `L` of a descriptor. */
const CLASS_NAME = /(?<![\w$/])[\w$]+(?:\/[\w$]+)+/g;

/** By their folders, which are Java's packages. */
export const classesOf = oncePer(({ entries }: Snapshot) =>
  groupedBy([...entries.keys()].filter(isClass), posix.dirname),
);

const isSourcesAlone = (snapshot: Snapshot) =>
  classesOf(snapshot).size === 0 && [...snapshot.entries.keys()].some((path) => path.endsWith('.java'));

export class ClassPaths {
  private count = 0;
  private readonly folderOf = oncePer<Snapshot, string>(() => join(this.task.scratch, 'classes', String(++this.count)));

  /** `named` has the folder of each package of Java that the project's sources name. */
  constructor(
    private readonly task: CheckerTask,
    private readonly named: Set<string>,
  ) {}

  async of(side: Side): Promise<ClassPath> {
    const install = this.task.installs[side];
    const moved = new Set(this.task.moves.flatMap((move) => move[side] ?? []));
    // The upgrades come first, because the first jar that has a class gives it.
    const packages = [...new Set([...moved, ...install.packages])];
    const names = new Set(packages.map(({ name }) => name));
    const path: ClassPath = { jars: [], failed: [], lacking: new Map() };
    const roots = new Map([...moved].map((pkg) => [pkg, pkg]));
    for (const pkg of packages) void install.open(pkg);
    for (const pkg of packages) {
      const snapshot = await install.open(pkg);
      if (!snapshot || isSourcesAlone(snapshot)) path.failed.push(pkg);
      else path.jars.push({ pkg, snapshot, folder: this.folderOf(snapshot) });
      // A new version may have moved classes into a dependency of its own, which a project without a lockfile does not list.
      const root = roots.get(pkg);
      const needs = root && snapshot ? mavenManifest(snapshot.entries, snapshot.artifact.origin).dependencies : [];
      for (const { name, range, scope } of needs) {
        if (scope !== 'runtime' || names.has(name)) continue;
        names.add(name);
        const found = await install.find(name, pkg, /[*$]/.test(range) ? undefined : range);
        if (found) roots.set(packages[packages.push(found) - 1]!, root!);
        if (!found || !(await install.open(found))) path.lacking.set(root!, [...(path.lacking.get(root!) ?? []), name]);
      }
    }
    return path;
  }

  /** Writes the classes of the packages that the project names, and those that they refer to. */
  async write(jars: readonly Jar[]): Promise<void> {
    const holders = new Map<string, Jar>();
    const wanted = new Set<string>();
    for (const jar of jars.toReversed())
      for (const [folder, classes] of classesOf(jar.snapshot))
        for (const path of classes) {
          holders.set(path, jar);
          if (this.named.has(folder)) wanted.add(path);
        }
    for (const path of wanted) {
      const { snapshot, folder } = holders.get(path)!;
      const entry = snapshot.entries.get(path)!;
      if (entry.kind !== 'file' || entry.size > MAX_READ_BYTES) continue;
      const bytes = bytesOf(entry);
      writeScratchFile(folder, path, bytes);
      for (const [name] of bytes.toString('latin1').matchAll(CLASS_NAME))
        // The name's length stands before it and may read as a letter, and so may a descriptor's primitive types.
        for (const start of [0, 1, name.lastIndexOf('L', name.indexOf('/')) + 1]) {
          const other = `${name.slice(start)}.class`;
          if (holders.has(other)) wanted.add(other);
        }
      await breathe();
      this.task.signal.throwIfAborted();
    }
  }
}
