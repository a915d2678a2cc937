import { onceEach } from '../../../model/once';
import { SIDES, type Side, type Sides } from '../../../model/report';
import { packageOfTypes, typesPackageOf } from '../../../model/types-packages';
import { plural } from '../../../model/wording';
import {
  type ApiSources,
  type Loader,
  type Scope,
  type ScopedName,
  type Surfaces,
  nameFor,
  scopeOfNames,
  unknownAt,
} from '../../surface';
import { isTyped, offeredAs, subpathOf } from '../resolve';
import { NOT_LISTED, NpmProgram, isCode } from './program';
import { lossOfLoader, resolveSubpath, subpathsOf } from './subpaths';

/** Without any of these, all that a file exports is declared in it. */
const PASSES_ON =
  /\bexport\s*(?:type\s*)?(?:\*|\{\s*[^\s}]|=|import\b|default\s+[\w$]+[ \t]*;?$)|\bimport\(|\bexports\b|<reference\s+path|\bdeclare\s+(?:module|global)\b/m;

/** Tells, for both sides, whether a file is unchanged and so is all that it exports. */
function settledFiles(sources: Sides<ApiSources>): (path: string) => boolean {
  const { files, isUnchanged } = sources.new;
  const typesAreUnchanged = SIDES.every((side) => [...sources[side].entries.keys()].filter(isTyped).every(isUnchanged));
  const standsAlone = (path: string) => !PASSES_ON.test(files.text(path) ?? 'exports');
  return onceEach((path) => isUnchanged(path) && ((typesAreUnchanged && isTyped(path)) || standsAlone(path)));
}

/** To `import`, a CommonJS module is its own default export. */
async function withDefault(module: ScopedName): Promise<ScopedName> {
  const declared = await module.resolve();
  const own = (await declared.scope()) ?? scopeOfNames(new Map());
  const scope: Scope = {
    ...own,
    find: async (name) => (await own.find(name)) ?? (name === 'default' ? module : undefined),
  };
  return nameFor({ ...declared, scope: () => scope });
}

export async function npmSurfaces(sources: Sides<ApiSources>, packageName: string): Promise<Surfaces> {
  const isSettled = settledFiles(sources);
  const programs = { old: new NpmProgram(sources.old, isSettled), new: new NpmProgram(sources.new, isSettled) };
  const roots = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  const forRequire = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  const { advertised, changes } = subpathsOf(sources, packageName);
  const notes: string[] = [];
  const counts = { typed: 0, untyped: 0, unlisted: 0 };

  async function nameOfFile(side: Side, path: string): Promise<ScopedName> {
    await programs[side].reach(path);
    if (isCode(path) && !(await programs[side].isScript(path))) return programs[side].fileName(path);
    return unknownAt({ path, line: 1 });
  }

  for (const [subpath, isAdvertised] of advertised) {
    const fileOf = (side: Side, loader: Loader) => resolveSubpath(sources[side], subpath, loader);
    // Some subpaths are for bundlers or browsers alone.
    const anyFileOf = (side: Side) =>
      [fileOf(side, 'import'), fileOf(side, 'require'), fileOf(side, 'types')].find(Boolean) ??
      offeredAs(sources[side].files, subpath, 'any').find(isCode);
    const present = SIDES.filter(anyFileOf);
    const loader = (['types', 'require', 'import'] as const).find((each) =>
      present.every((side) => fileOf(side, each)),
    );
    if (loader !== 'types' && fileOf('old', 'types') && subpath === '.')
      notes.push('The new version no longer ships type declarations for its main entry.');
    const symbol = packageName + subpath.slice(1);
    for (const side of present) {
      const name = await nameOfFile(side, loader ? fileOf(side, loader)! : anyFileOf(side)!);
      roots[side].set(symbol, { ...name, unadvertised: !isAdvertised });
    }
    if (present.length < 2 || !isAdvertised || !isCode(anyFileOf('new')!)) continue;
    const [before, after] = SIDES.map((side) => offeredAs(sources[side].files, subpath, 'typesForRequire')[0]);
    if (before && after && (before !== fileOf('old', 'types') || after !== fileOf('new', 'types'))) {
      forRequire.old.set(symbol, await nameOfFile('old', before));
      forRequire.new.set(symbol, await nameOfFile('new', after));
    }
    counts[loader === 'types' ? 'typed' : 'untyped']++;
    const now = roots.new.get(symbol)!;
    if (
      loader !== 'types' &&
      now.settled === null &&
      (await (await (await now.resolve()).scope())?.doubt('')) === NOT_LISTED
    )
      counts.unlisted++;
  }
  for (const side of SIDES)
    for (const name of programs[side].ambient.keys()) roots[side].set(name, programs[side].ambientName(name)!);

  if (counts.typed > 0) notes.push(`Compared the type declarations of ${plural(counts.typed, 'entry point')}.`);
  if (counts.untyped > 0)
    notes.push(`Compared the JavaScript of ${plural(counts.untyped, 'entry point')} without type declarations.`);
  if (counts.typed === 0 && counts.untyped > 0 && sources.new.files.has('package.json'))
    notes.push(`If TypeScript gets its types from ${typesPackageOf(packageName)}, compare that too.`);
  if (counts.typed + counts.untyped === 0)
    notes.push('The two versions share no JavaScript or TypeScript entry point.');
  return {
    roots: { old: scopeOfNames(roots.old), new: scopeOfNames(roots.new) },
    variant: { name: 'require', old: scopeOfNames(forRequire.old), new: scopeOfNames(forRequire.new) },
    notes,
    changes,
    unread:
      counts.unlisted > 0 ? [`the exports that are made at run time in ${plural(counts.unlisted, 'entry point')}`] : [],
    importNames: [
      ...new Set([packageOfTypes(packageName), ...SIDES.flatMap((side) => programs[side].declaredModules())]),
    ].filter((name) => name !== 'global'),
    hasOwnLoader: true,
    importChange(module, loader) {
      const loss = loader === 'types' ? undefined : lossOfLoader(sources, subpathOf(module));
      // A recent Node can require an ES module.
      const grade = resolveSubpath(sources.new, subpathOf(module), loader) ? 'may-break' : 'breaks';
      return loss?.loader === loader ? { change: 'changed', grade, detail: `${module} ${loss.detail}` } : undefined;
    },
    async imported(side, module, loader) {
      const ambient = loader === 'types' && programs[side].ambientName(module);
      const path = ambient ? undefined : resolveSubpath(sources[side], subpathOf(module), loader);
      if (path === undefined) return ambient || undefined;
      const name = await nameOfFile(side, path);
      return loader === 'require' || !isCode(path) || (await programs[side].hasModuleSyntax(path))
        ? name
        : withDefault(name);
    },
  };
}
