// A package can have another API on each platform. Tare compares that of Linux on amd64.
import { posix } from 'node:path';
import { addTo, groupedBy } from '../../../model/multimap';
import { onceEach } from '../../../model/once';
import { acyclic } from '../../lookups';
import type { ApiSources } from '../../surface';
import { folderIn, modulePathOf } from '../loading';
import type { GoDeclaration, GoOutline } from '../outline';

const OTHER_PLATFORM =
  /_(?:aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|nacl|netbsd|openbsd|plan9|solaris|wasip1|windows|zos)(?:_amd64)?\.go$|_(?:386|arm|arm64|loong64|mips(?:64)?(?:le)?|ppc64(?:le)?|riscv64|s390x|sparc64|wasm)\.go$/;
const SET_TAG = /^(?:linux|unix|amd64|gc|cgo|go1\.\d+)$/;
const MAX_CONSTRAINT = 1000;

function meetsConstraint(constraint: string | null): boolean {
  const tokens = constraint?.slice(0, MAX_CONSTRAINT).match(/[\w.]+|&&|\|\||[!()]/g);
  if (!tokens) return true;
  let at = 0;
  const takes = (sign: string) => tokens[at] === sign && ++at > 0;
  function one(): boolean {
    if (takes('!')) return !one();
    if (!takes('(')) return SET_TAG.test(tokens![at++] ?? '');
    const value = any();
    takes(')');
    return value;
  }
  function all(): boolean {
    let value = one();
    while (takes('&&')) value = one() && value;
    return value;
  }
  function any(): boolean {
    let value = all();
    while (takes('||')) value = all() || value;
    return value;
  }
  return any();
}

export interface PlacedGo extends GoDeclaration {
  path: string;
  /** Its package's folder; `.` for the module's root. */
  folder: string;
}

export interface GoPackage {
  /** It is a command, or none of its files is built. */
  isImportable: boolean;
  names: Map<string, PlacedGo>;
  /** By the name of their receiver. */
  methods: Map<string, PlacedGo[]>;
  /** A file could not be read. */
  isPartial: boolean;
}

const NOT_BUILT = /(?:^|\/)(?:[._]|(?:testdata|vendor)\/)|_test\.go$/;

/** One side's packages, each read when it is first asked for. */
export class GoPackages {
  readonly files: Map<string, string[]>;
  readonly modulePath: string;

  constructor(
    readonly sources: ApiSources,
    name: string,
  ) {
    const paths = [...sources.entries.keys()];
    const nested = paths.filter((path) => path.endsWith('/go.mod')).map((path) => path.slice(0, -'go.mod'.length));
    const isBuilt = (path: string) =>
      path.endsWith('.go') &&
      !NOT_BUILT.test(path) &&
      !OTHER_PLATFORM.test(path) &&
      !nested.some((folder) => path.startsWith(folder));
    this.files = groupedBy(paths.filter(isBuilt), posix.dirname);
    this.modulePath = modulePathOf(sources.files) ?? name;
  }

  folderOf(importPath: string): string | undefined {
    return folderIn(this.modulePath, importPath);
  }

  /** What the package at an import path calls itself. A generator that lies beside it says `main`. */
  readonly nameAt = onceEach((importPath: string): string | undefined => {
    for (const path of this.files.get(this.folderOf(importPath) ?? '') ?? []) {
      const code = this.sources.files.text(path)?.replace(/\/\/.*|\/\*[^]*?(?:\*\/|$)/g, '');
      const name = /^\s*package\s+([\p{L}\p{N}_]+)/u.exec(code ?? '')?.[1];
      if (name && name !== 'main') return name;
    }
    return undefined;
  });

  readonly at = acyclic<GoPackage, string>(null!, async (folder) => {
    const found: GoPackage = { isImportable: false, names: new Map(), methods: new Map(), isPartial: false };
    const paths = this.files.get(folder) ?? [];
    this.sources.prepare(paths);
    for (const path of paths) {
      const outline = (await this.sources.outline(path)) as GoOutline | null;
      // A package that could not be read must not seem to be gone.
      if (!outline) found.isPartial = found.isImportable = true;
      if (!outline || outline.packageName === 'main' || !meetsConstraint(outline.constraint)) continue;
      found.isImportable = true;
      for (const each of outline.declarations) {
        if (each.receiver) addTo(found.methods, each.receiver.name, { ...each, path, folder });
        else found.names.set(each.name, { ...each, path, folder });
      }
    }
    return found;
  });

  /** What `«path»Name` is, as written in the package at `from`. */
  async named(qualifier: string, name: string, from: string): Promise<PlacedGo | undefined> {
    const folder = qualifier === '' ? from : this.folderOf(qualifier);
    return folder === undefined ? undefined : (await this.at(folder)).names.get(name);
  }
}
