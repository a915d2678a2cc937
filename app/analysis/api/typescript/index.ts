import { SIDES, type Side, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import type { Language, Surfaces } from '../language';
import { type Member, type Scope, type Sources, declaration, memberOf } from '../surface';
import { entryPoints, locate } from './files';
import { Program, settledFiles } from './program';

function surfaces(sources: Sides<Sources>, packageName: string): Surfaces {
  const isSettled = settledFiles(sources.new);
  const programs = { old: new Program(sources.old, isSettled), new: new Program(sources.new, isSettled) };
  const points = { old: entryPoints(sources.old), new: entryPoints(sources.new) };
  const roots = { old: new Map<string, Member>(), new: new Map<string, Member>() };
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
      if (path !== undefined) programs[side].reach(path);
      if (path !== undefined && !programs[side].isScript(path))
        roots[side].set(symbol, programs[side].fileMember(path));
      else if (
        targets(side).some((target) => sources[side].entries.has(target.replace(/^\.\//, ''))) ||
        present.includes(side)
      ) {
        roots[side].set(symbol, memberOf(declaration('unknown', { path: 'package.json', line: 1 })));
      }
    }
  }
  for (const side of SIDES)
    for (const name of programs[side].ambient.keys()) roots[side].set(name, programs[side].ambientMember(name)!);

  if (compared.typed > 0) notes.push(`Compared the type declarations of ${plural(compared.typed, 'entry point')}.`);
  if (compared.untyped > 0)
    notes.push(`Compared the exported names of ${plural(compared.untyped, 'entry point')} without type declarations.`);
  if (compared.typed + compared.untyped === 0)
    notes.push('The two versions share no JavaScript or TypeScript entry point.');
  const scopeOf = (members: Map<string, Member>): Scope => ({
    names: () => [...members.keys()],
    find: (name) => members.get(name),
    doubt: () => null,
  });
  return { roots: { old: scopeOf(roots.old), new: scopeOf(roots.new) }, notes };
}

export const typescript: Language = {
  ecosystem: 'npm',
  files: /\.[cm]?[jt]sx?$|^package\.json$/,
  grammars: ['typescript', 'javascript'],
  surfaces,
};
