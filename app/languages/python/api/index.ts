import type { Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { type ApiSources, type Surfaces, scopeOfNames } from '../../surface';
import { PythonProgram } from './program';

export async function pythonSurfaces(sources: Sides<ApiSources>): Promise<Surfaces> {
  const [before, after] = [new PythonProgram(sources.old), new PythonProgram(sources.new)];
  const rootOf = async (program: PythonProgram) =>
    (await (await program.moduleName('')?.resolve())?.scope()) ?? scopeOfNames(new Map());
  const modules = [...after.modules.values()];
  const compiled = modules.filter((module) => module.compiled && module.paths.length === 0).length;
  const notes = [
    `Compared the public names of ${plural(modules.filter((module) => module.paths.length > 0).length, 'Python module')}.`,
  ];
  if (compiled > 0) notes.push(`${plural(compiled, 'compiled module')} without a stub could not be read.`);
  return { roots: { old: await rootOf(before), new: await rootOf(after) }, notes };
}
