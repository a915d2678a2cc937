import { SIDES, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { type ApiSources, type Surfaces, scopeOfNames } from '../../surface';
import { type ModuleFiles, installedModules } from '../resolve';
import { PythonProgram } from './program';
import { settledModules } from './settled';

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
