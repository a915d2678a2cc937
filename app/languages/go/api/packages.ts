import { posix } from 'node:path';
import { addTo, groupedBy } from '../../../model/multimap';
import { acyclic } from '../../lookups';
import type { ApiSources } from '../../surface';
import { folderIn, modulePathOf } from '../loading';
import type { GoDeclaration, GoOutline } from '../outline/model';
import { isForOtherPlatform, meetsConstraint } from './platform';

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
      !isForOtherPlatform(path) &&
      !nested.some((folder) => path.startsWith(folder));
    this.files = groupedBy(paths.filter(isBuilt), posix.dirname);
    this.modulePath = modulePathOf(sources.files) ?? name;
  }

  folderOf(importPath: string): string | undefined {
    return folderIn(this.modulePath, importPath);
  }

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
