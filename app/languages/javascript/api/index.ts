import { SIDES, type Side, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { type ApiSources, type ScopedName, type Surfaces, declaration, nameFor, scopeOfNames } from '../../surface';
import { entryPoints, locate } from '../entry-points';
import { NpmProgram } from './program';
import { settledFiles } from './settled';

export async function npmSurfaces(sources: Sides<ApiSources>, packageName: string): Promise<Surfaces> {
  const isSettled = settledFiles(sources);
  const programs = { old: new NpmProgram(sources.old, isSettled), new: new NpmProgram(sources.new, isSettled) };
  const points = { old: entryPoints(sources.old), new: entryPoints(sources.new) };
  const roots = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  const notes: string[] = [];
  const compared = { typed: 0, untyped: 0 };

  for (const subpath of new Set(SIDES.flatMap((side) => [...points[side].subpaths.keys()]))) {
    const symbol = packageName + subpath.slice(1);
    // Without `exports`, every file can be imported by its path.
    const targets = (side: Side) => points[side].subpaths.get(subpath) ?? (points[side].sealed ? [] : [subpath]);
    const fileOf = (side: Side, typed: boolean) =>
      targets(side)
        .map((target) => locate(sources[side], target, typed))
        .find(Boolean);
    const present = SIDES.filter((side) => fileOf(side, true) ?? fileOf(side, false));
    const typed = present.every((side) => fileOf(side, true));
    if (!typed && fileOf('old', true) && subpath === '.')
      notes.push('The new version no longer ships type declarations for its main entry.');
    if (present.length === 2) compared[typed ? 'typed' : 'untyped']++;

    for (const side of SIDES) {
      const path = fileOf(side, typed);
      if (path !== undefined) await programs[side].reach(path);
      if (path !== undefined && !(await programs[side].isScript(path)))
        roots[side].set(symbol, programs[side].fileName(path));
      else if (
        targets(side).some((target) => sources[side].entries.has(target.replace(/^\.\//, ''))) ||
        present.includes(side)
      ) {
        roots[side].set(symbol, nameFor(declaration('unknown', { path: 'package.json', line: 1 })));
      }
    }
  }
  for (const side of SIDES)
    for (const name of programs[side].ambient.keys()) roots[side].set(name, programs[side].ambientName(name)!);

  if (compared.typed > 0) notes.push(`Compared the type declarations of ${plural(compared.typed, 'entry point')}.`);
  if (compared.untyped > 0)
    notes.push(`Compared the exported names of ${plural(compared.untyped, 'entry point')} without type declarations.`);
  if (compared.typed + compared.untyped === 0)
    notes.push('The two versions share no JavaScript or TypeScript entry point.');
  return { roots: { old: scopeOfNames(roots.old), new: scopeOfNames(roots.new) }, notes };
}
