import { textOf } from '../../../core/archive/entry';
import { SIDES, type Side, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { acyclic, inTurn } from '../../lookups';
import {
  type ApiSources,
  type Scope,
  type ScopedName,
  type Surfaces,
  apiChange,
  declaration,
  nameFor,
  scopeOfNames,
} from '../../surface';
import { GoPackages } from './packages';
import { GoProgram } from './program';

const isInternal = (folder: string) => /(?:^|\/)internal(?:\/|$)/.test(folder);

export async function goSurfaces(sources: Sides<ApiSources>, name: string): Promise<Surfaces> {
  const packages = { old: new GoPackages(sources.old, name), new: new GoPackages(sources.new, name) };
  const programs = { old: new GoProgram(packages.old, packages.new), new: new GoProgram(packages.new, packages.old) };
  const [from, to] = [packages.old.modulePath, packages.new.modulePath];
  const folders = [...new Set(SIDES.flatMap((side) => [...packages[side].files.keys()]))].sort();
  const isUnchanged = (folder: string) =>
    SIDES.every((side) => packages[side].files.get(folder)?.every(sources[side].isUnchanged));
  // An unchanged package can pass on the types of an internal one that changed.
  const hidden = folders
    .filter((folder) => isInternal(folder) && !isUnchanged(folder))
    .map((folder) => `${to}/${folder}"`);
  const importsHidden = (path: string) => {
    const text = textOf(sources.new.entries.get(path)!);
    return hidden.some((each) => text.includes(each));
  };

  const roots = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  const symbolOf = (folder: string) => (folder === '.' ? to : `${to}/${folder}`);
  async function addPackage(side: Side, folder: string, isSettled: boolean): Promise<void> {
    const [path] = packages[side].files.get(folder) ?? [];
    if (path === undefined || !(isSettled || (await packages[side].at(folder)).isImportable)) return;
    const scope = acyclic<Scope | null>(null, () => programs[side].packageScope(folder));
    roots[side].set(symbolOf(folder), {
      ...nameFor(declaration('module', { path, line: 1 }, { scope })),
      settled: isSettled ? folder : null,
    });
  }
  for (const folder of folders.filter((each) => !isInternal(each))) {
    const isSettled =
      isUnchanged(folder) && (hidden.length === 0 || !packages.new.files.get(folder)!.some(importsHidden));
    await inTurn(SIDES, (side) => addPackage(side, folder, isSettled));
  }
  const moved = apiChange(from, 'changed', 'breaks', `is now imported as ${to}`, {
    side: 'new',
    path: 'go.mod',
    line: 1,
  });
  return {
    roots: { old: scopeOfNames(roots.old), new: scopeOfNames(roots.new) },
    notes: [`Compared ${plural(roots.new.size, 'Go package')}, as built for Linux on amd64.`],
    importNames: [...new Set([from, to])],
    boundName: (module) => packages.old.nameAt(module) ?? packages.new.nameAt(module),
    importChange: (module) => (from !== to && !`${module}/`.startsWith(`${to}/`) ? moved : undefined),
    changes: from === to ? [] : [moved],
    imported: (side, module) =>
      roots[side].get(symbolOf(packages.new.folderOf(module) ?? packages.old.folderOf(module) ?? '')),
  };
}
