// The files that the compiler sees for one install. Nothing is on disk. As under pnpm, each package has a folder in a
// store, and what it needs is linked beside it:  /ROOT/project/…  and  /ROOT/store/N/node_modules/NAME/…
import { posix } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { tableIn, textIn } from '../../ecosystems/manifest';
import { manifestIn } from '../../languages/javascript/resolve';
import { type FileTree, treeOf } from '../../languages/loading';
import { addTo } from '../../model/multimap';
import { onceEach } from '../../model/once';
import type { CheckerTask, Install, Package } from '../checker';
import type { Files } from './server';

const MODULES = 'node_modules';
/** Where a member of the workspace builds its declarations. Before a build, its sources stand in. */
const BUILT = /^(?:dist|lib|build|out)\/(?:(?:esm|cjs|types|src)\/)?/;

/** A text of the compiler's, with each path from the project's folder or from a package's name. */
export const withPlainPaths = (text: string) => text.replace(/\/new\/(?:project|store\/\d+\/node_modules)\//g, '');

interface Found {
  real: string;
  tree: FileTree;
  path: string;
}

/** A folder of packages, or a scope in one. */
interface Listing {
  names(): string[];
}

export type Source = Pick<Install, 'find' | 'gives' | 'open' | 'packages'>;

export class VirtualInstall {
  /** For each package that the compiler looked into, those that led it there. Null stands for the project. */
  readonly askers = new Map<Package, (Package | null)[]>();
  private readonly store: Package[] = [];
  private readonly members = new Map<string, string>();

  constructor(
    readonly root: string,
    private readonly task: CheckerTask,
    readonly install: Source,
  ) {
    const { files } = task.project;
    const manifests = (files.named.get('package.json') ?? []).filter(task.serves);
    for (const folder of manifests.map(posix.dirname).toSorted((a, b) => b.length - a.length)) {
      const name = textIn(manifestIn(files, folder)?.name);
      if (name !== undefined) this.members.set(name, folder);
    }
  }

  pathOf = (path: string): string => posix.join(this.root, 'project', path);

  /** The path from the project's folder, or null for a file that is not the project's. */
  projectPathOf(path: string): string | null {
    const prefix = this.pathOf('./');
    return path.startsWith(prefix) && !path.includes(`/${MODULES}/`) ? path.slice(prefix.length) : null;
  }

  placeOf(path: string): { pkg: Package; path: string } | null {
    const [, root, area, number] = path.split('/', 4);
    const pkg = `/${root}` === this.root && area === 'store' ? this.store[Number(number)] : undefined;
    return pkg ? { pkg, path: path.slice(this.folderOf(pkg).length + 1) } : null;
  }

  private readonly folderOf = onceEach(
    (pkg: Package) => `${this.root}/store/${this.store.push(pkg) - 1}/${MODULES}/${pkg.name}`,
  );

  private readonly treeOf = onceEach(async (pkg: Package) => {
    const snapshot = await this.install.open(pkg);
    return snapshot && treeOf(snapshot.entries);
  });

  private async inPackage(pkg: Package | null, path: string, asker: Package | null): Promise<Found | null> {
    if (pkg && pkg !== asker && !this.askers.get(pkg)?.includes(asker)) addTo(this.askers, pkg, asker);
    const tree = pkg && (await this.treeOf(pkg));
    return tree && { real: posix.join(this.folderOf(pkg), path), tree, path };
  }

  private inProject(path: string): Found {
    return { real: this.pathOf(path), tree: this.task.project.files, path };
  }

  private inMember(folder: string, path: string): Found {
    const { files } = this.task.project;
    const exists = (each: string) => files.has(posix.join(folder, each)) || files.folders.has(posix.join(folder, each));
    const source = `${path}/`.replace(BUILT, 'src/').slice(0, -1);
    return this.inProject(posix.join(folder, !exists(path) && exists(source) ? source : path));
  }

  private async forProject(folder: string, name: string, path: string): Promise<Found | null> {
    const member = this.members.get(name);
    if (member !== undefined && !this.install.gives(name, folder)) return this.inMember(member, path);
    return this.inPackage(await this.install.find(name, folder), path, null);
  }

  private async forPackage(owner: Package, name: string, path: string): Promise<Found | null> {
    if (name === owner.name) return this.inPackage(owner, path, owner);
    const { dependencies } = manifestIn((await this.treeOf(owner))!, '.') ?? {};
    return this.inPackage(await this.install.find(name, owner, textIn(tableIn(dependencies)[name])), path, owner);
  }

  /** What `types: ["*"]` takes. npm and Yarn also put the types of other packages there, but few projects lean on that. */
  private typesOf(folder: string): string[] {
    const { dependencies, devDependencies } = manifestIn(this.task.project.files, folder) ?? {};
    const hoisted = this.install.packages.flatMap(({ name }) => (name === '@types/node' ? name : []));
    const names = [...Object.keys({ ...tableIn(dependencies), ...tableIn(devDependencies) }), ...hoisted];
    return [...new Set(names)].flatMap((name) => /^@types\/(.+)/.exec(name)?.[1] ?? []);
  }

  private readonly locate = onceEach(async (whole: string): Promise<Found | Listing | null> => {
    const [area, ...steps] = whole.split('/').slice(2);
    const at = steps.indexOf(MODULES);
    if (area === 'project' && at < 0) return this.inProject(steps.join('/') || '.');
    if (at < 0) return area === undefined || area === 'store' ? { names: () => [] } : null;
    const [folder, rest] = [steps.slice(0, at).join('/') || '.', steps.slice(at + 1)];
    const owner = area === 'store' ? this.store[Number(folder)] : undefined;
    const isMember = folder === this.task.folder || this.task.project.files.has(posix.join(folder, 'package.json'));
    if (!owner && !(area === 'project' && isMember)) return null;
    const length = rest[0]?.startsWith('@') ? 2 : 1;
    if (rest.length < length) return { names: () => (rest[0] === '@types' && !owner ? this.typesOf(folder) : []) };
    const [name, path] = [rest.slice(0, length).join('/'), rest.slice(length).join('/') || '.'];
    return owner ? this.forPackage(owner, name, path) : this.forProject(folder, name, path);
  });

  private async file(whole: string): Promise<Found | null> {
    const found = await this.locate(whole);
    return found && 'tree' in found && found.tree.has(found.path) ? found : null;
  }

  readonly files: Files = {
    fileExists: async (path) => (await this.file(path)) !== null,
    readFile: async (whole) => {
      const found = await this.file(whole);
      const bytes = found?.tree.isProject && this.task.project.bytes(found.path);
      return bytes ? legacyHookDecode(bytes, 'utf-8') : (found?.tree.text(found.path) ?? null);
    },
    directoryExists: async (path) => {
      const found = await this.locate(path);
      return found !== null && (!('tree' in found) || found.tree.folders.has(found.path));
    },
    getAccessibleEntries: async (whole) => {
      const found = await this.locate(whole);
      if (!found || !('tree' in found)) return { files: [], directories: found?.names() ?? [] };
      const paths = found.tree.folders.get(found.path) ?? [];
      const namesOf = (isFile: boolean) =>
        paths.flatMap((path) => (found.tree.has(path) === isFile ? posix.basename(path) : []));
      return { files: namesOf(true), directories: namesOf(false) };
    },
    realpath: async (path) => {
      const found = await this.locate(path);
      return found && 'real' in found ? found.real : path;
    },
  };
}

/** One file system of several installs, which may grow. A path outside all of them leads to nothing. */
export function filesOf(installs: readonly VirtualInstall[]): Files {
  const at = (path: string) => installs.find(({ root }) => `${path}/`.startsWith(`${root}/`))?.files;
  return {
    readFile: async (path) => at(path)?.readFile(path) ?? null,
    fileExists: async (path) => at(path)?.fileExists(path) ?? false,
    directoryExists: async (path) => at(path)?.directoryExists(path) ?? false,
    getAccessibleEntries: async (path) => at(path)?.getAccessibleEntries(path) ?? { files: [], directories: [] },
    realpath: async (path) => at(path)?.realpath(path) ?? path,
  };
}
