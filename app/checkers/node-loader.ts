// Finds the imports that fail in Node because a dependency of the package became an ES module. No type shows that.
import intersects from 'semver/ranges/intersects.js';
import validRange from 'semver/ranges/valid.js';
import { touchesIn } from '../checks/impact/touches';
import { tableIn, textIn } from '../ecosystems/manifest';
import { filesOf } from '../graph';
import { SCRIPT_CLIENTS } from '../languages/javascript/clients/usage';
import { JAVASCRIPT_LOADING } from '../languages/javascript/loading';
import { isEsModule, manifestIn, offeredAs, resolveImport, subpathOf } from '../languages/javascript/resolve';
import type { FileTree } from '../languages/loading';
import type { Use } from '../model/project';
import type { Sides } from '../model/report';
import type { CheckerTask, Install, Move, Package } from './checker';

type Task = Pick<CheckerTask, 'project' | 'folder' | 'serves' | 'installs'>;

const isOf = (name: string, module: string) => module === name || module.startsWith(`${name}/`);

const WITHOUT_REQUIRE_OF_MODULES = '<20.19 || 21 || >=22 <22.12';

/** What a CommonJS file requires of other packages as it loads, itself or through its own files. */
function requiredBy(files: FileTree, entry: string): { name: string; module: string }[] {
  const [paths, required] = [new Set([entry]), [] as { name: string; module: string }[]];
  for (const path of paths) {
    const text = (!isEsModule(files, path) && files.text(path)) || '';
    const imports = new Map([...JAVASCRIPT_LOADING.imports!(text)].map((each) => [each.at, each]));
    for (const { kind, name, at } of JAVASCRIPT_LOADING.needs!([...imports.values()], text, path, files))
      if (kind === 'package') required.push({ name, module: imports.get(at)!.module });
      else for (const own of resolveImport(files, name, path, 'require')) paths.add(own);
  }
  return required;
}

interface Refusal {
  /** The package that is required, as `name version`. */
  of: string;
  by: string;
  /** Its `exports` offer `require` nothing, so no Node can load it that way. */
  isFinal: boolean;
}

const dependencyOf = (install: Install, name: string, parent: Package, files: FileTree) => {
  const range = textIn(tableIn(manifestIn(files, '.')?.dependencies)[name]);
  return range === undefined ? null : install.find(name, parent, range);
};

/** Only the dependencies that differ between the two installs are opened. */
async function refusalIn(
  installs: Sides<Install>,
  parents: { old: Package | null; new: Package },
  entry: (files: FileTree) => string | undefined,
  seen = new Set<Package>(),
): Promise<Refusal | undefined> {
  const opened = await installs.new.open(parents.new);
  const path = opened && seen.size < seen.add(parents.new).size && entry(filesOf(opened));
  for (const { name, module } of path ? requiredBy(filesOf(opened), path) : []) {
    const former = parents.old && (await installs.old.open(parents.old));
    const before = former && (await dependencyOf(installs.old, name, parents.old!, filesOf(former)));
    const after = await dependencyOf(installs.new, name, parents.new, filesOf(opened!));
    const snapshot = after && after.version !== before?.version && (await installs.new.open(after));
    if (!snapshot) continue;
    const fileIn = (files: FileTree) => offeredAs(files, subpathOf(module), 'require')[0];
    const refuses = (files: FileTree) =>
      fileIn(files) ? isEsModule(files, fileIn(files)!) : offeredAs(files, subpathOf(module), 'import').length > 0;
    if (!refuses(filesOf(snapshot))) {
      const deeper = await refusalIn(installs, { old: before, new: after }, fileIn, seen);
      if (deeper) return deeper;
      continue;
    }
    const earlier = before && (await installs.old.open(before));
    if (!earlier || !refuses(filesOf(earlier)))
      return { of: `${name} ${snapshot.identity.version}`, by: parents.new.name, isFinal: !fileIn(filesOf(snapshot)) };
  }
  return undefined;
}

/** By `loader module`, what refuses each import that the project's text seems to have. Nothing is parsed for this. */
async function refusalsOf(name: string, parents: Sides<Package>, { project, serves, installs }: Task) {
  const [refusals, spells] = [new Map<string, Refusal | undefined>(), SCRIPT_CLIENTS.spells([name])];
  for (const path of project.pathsLike(SCRIPT_CLIENTS.files).filter(serves)) {
    const text = spells(project.bytes(path) ?? Buffer.alloc(0)) ? project.text(path)! : '';
    for (const { module, at } of JAVASCRIPT_LOADING.imports!(text)) {
      const loader = text.startsWith('require', at) ? 'require' : 'import';
      const entry = (files: FileTree) => offeredAs(files, subpathOf(module), loader)[0];
      if (isOf(name, module) && !refusals.has(`${loader} ${module}`))
        refusals.set(`${loader} ${module}`, await refusalIn(installs, parents, entry));
    }
  }
  return refusals;
}

export async function refusedImportsOf({ name, old: before, new: after }: Move, task: Task): Promise<Use[]> {
  const { project, folder, serves } = task;
  if (!before || !after || after.direct === false) return [];
  const refusals = await refusalsOf(name, { old: before, new: after }, task);
  if (![...refusals.values()].some(Boolean)) return [];
  const names = { spelt: [name], moduleOf: (module: string) => (isOf(name, module) ? module : undefined) };
  const { touches } = await touchesIn(project, SCRIPT_CLIENTS, JAVASCRIPT_LOADING, names);
  const allowed = textIn(tableIn(manifestIn(project.files, folder)?.engines).node);
  const allowsOldNode = allowed && validRange(allowed) ? intersects(allowed, WITHOUT_REQUIRE_OF_MODULES) : undefined;
  return touches.flatMap(({ path, access }): Use[] => {
    if (access.kind !== 'import' || !serves(path)) return [];
    const refusal = refusals.get(`${access.loader} ${access.module}`);
    if (!refusal || (!refusal.isFinal && allowsOldNode === false)) return [];
    const effect = (refusal.isFinal || allowsOldNode) && !access.guarded ? 'breaks' : 'may-break';
    const when = refusal.isFinal ? '' : ' before Node 20.19 or 22.12';
    const detail = `${refusal.by} requires ${refusal.of}, an ES module, which require cannot load${when}`;
    return [
      { path, line: access.line, symbol: access.module, effect, detail, declared: null, byLoader: true, checker: null },
    ];
  });
}
