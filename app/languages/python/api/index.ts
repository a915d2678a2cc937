import { onceEach } from '../../../model/once';
import { SIDES, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { type ApiSources, type Surfaces, scopeOfNames } from '../../surface';
import { type ModuleFiles, installedModules } from '../resolve';
import { PythonProgram } from './program';

/** Judging by its text, all that a module offers is defined in it. */
function standsAlone(text: string): boolean {
  const listed = /^__all__[^=\n]{0,80}= *[[(]([^\])]*)/m.exec(text)?.[1]?.match(/\w+/g);
  if (!listed) return !/^from \S+ import \*|^class \w+\([^)]{0,400}?\b_\w/m.test(text);
  const defined = new Set(Array.from(text.matchAll(/^(?:class |def |async def )?(\w+) *[:=(]/gm), ([, name]) => name));
  return listed.every((name) => defined.has(name));
}

const holdersOf = (module: string) => module.split('.').map((_, depth, parts) => parts.slice(0, depth).join('.'));

/**
 * Tells, for both sides, whether a module need not be read. A change in a public module is reported there. One in a
 * private module shows only where it is passed on, which is taken to be inside the package that holds it.
 */
function settledModules(
  sources: Sides<ApiSources>,
  modules: Sides<Map<string, ModuleFiles>>,
): (module: string) => boolean {
  const [touched, exposed] = [new Set<string>(), new Set<string>()];
  for (const side of SIDES) {
    for (const [name, { paths, compiled, path }] of modules[side]) {
      const isShared = modules.old.has(name) && modules.new.has(name);
      if (isShared && paths.every(sources[side].isUnchanged) && (!compiled || sources[side].isUnchanged(path)))
        continue;
      for (const each of [name, ...holdersOf(name)]) touched.add(each);
      const firstPrivate = name.split('.').findIndex((part) => part.startsWith('_'));
      if (firstPrivate >= 0) exposed.add(holdersOf(name)[firstPrivate]!);
    }
  }
  return onceEach((module) => {
    if (touched.has(module)) return false;
    if (!holdersOf(module).some((holder) => exposed.has(holder))) return true;
    const { isPackage, paths } = modules.new.get(module)!;
    return !isPackage && paths.every((path) => standsAlone(sources.new.files.text(path) ?? ''));
  });
}

/** A wheel may install its tests at the top, where they would be taken for the project's. */
const importNamesIn = (modules: Map<string, ModuleFiles>) =>
  [...(modules.get('')?.children ?? [])].filter((name) => !/^(?:tests?|docs?|examples?|scripts)$/.test(name));

export async function pythonSurfaces(sources: Sides<ApiSources>): Promise<Surfaces> {
  const modules = { old: installedModules(sources.old.files), new: installedModules(sources.new.files) };
  const isSettled = settledModules(sources, modules);
  const programs = {
    old: new PythonProgram(sources.old, modules.old, isSettled),
    new: new PythonProgram(sources.new, modules.new, isSettled),
  };
  const rootOf = async (program: PythonProgram) =>
    (await (await program.moduleName('')?.resolve())?.scope()) ?? scopeOfNames(new Map());
  const offered = [...modules.new].filter(([name, { paths }]) => paths.length > 0 && !/(?:^|\.)_/.test(name));
  const compiled = [...modules.new.values()].filter((module) => module.compiled && module.paths.length === 0).length;
  return {
    roots: { old: await rootOf(programs.old), new: await rootOf(programs.new) },
    notes: [`Compared ${plural(offered.length, 'public Python module')}.`],
    unread: compiled > 0 ? [`${plural(compiled, 'compiled module')} without a stub`] : [],
    importNames: [...new Set(SIDES.flatMap((side) => importNamesIn(modules[side])))],
    imported: (side, module) => programs[side].moduleName(module),
  };
}
