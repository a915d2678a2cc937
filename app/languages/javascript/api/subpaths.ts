// The subpaths that are compared, and the ways to load them that were lost.
import type { ApiChange } from '../../../model/insights';
import { groupedBy } from '../../../model/multimap';
import { SIDES, type Sides } from '../../../model/report';
import { plural } from '../../../model/wording';
import { type ApiSources, type Loader, apiChange } from '../../surface';
import { documentedSubpaths, subpathsIn } from '../entry-points';
import { isEsModule, isSealed, offeredAs, stylesheetAt } from '../resolve';

const NEVER_IMPORTED =
  /(?:^|\/)(?:[._]|(?:tests?|specs?|examples?|docs?|bench(?:marks?)?|scripts?|bin|cli|coverage|fixtures|node_modules|(?:post|pre)?install|gulpfile|gruntfile)[/.])|\.(?:min|test|spec|config|conf)\.[cm]?js$/i;
/** A build renames these files as it likes. */
const BUILT = /^(?:dist|build|umd|esm?|cjs|out)[\w-]*\//;
const INTERNAL = /^(?:lib|src|source|internal|vendor)\//;
const MAX_MEMBERS = 200;

export const resolveSubpath = ({ files }: ApiSources, subpath: string, loader: Loader): string | undefined =>
  loader === 'style' ? stylesheetAt(files, subpath) : offeredAs(files, subpath, loader)[0];

const runsAs = (files: ApiSources, subpath: string) =>
  resolveSubpath(files, subpath, 'require') ?? resolveSubpath(files, subpath, 'import');

/** Without `exports`, every file can be imported by its path. */
function pathsOffered(sources: ApiSources): Map<string, string> {
  const [main, { files }] = [runsAs(sources, '.'), sources];
  const paths = isSealed(files)
    ? []
    : [...files.entries.keys()].filter(
        (path) => /\.[cm]?js$/.test(path) && path !== main && !NEVER_IMPORTED.test(path),
      );
  return new Map(paths.map((path) => [`./${path.replace(/(?:\/index)?\.js$/, '')}`, path]));
}

/** A way to load a subpath that worked before, where another still does. */
export function lossOfLoader(
  sources: Sides<ApiSources>,
  subpath: string,
): { loader: Loader; detail: string } | undefined {
  const [before, after] = SIDES.map((side) => resolveSubpath(sources[side], subpath, 'require'));
  const [imported, stillImported] = SIDES.map((side) => resolveSubpath(sources[side], subpath, 'import'));
  const wasCommonJs = before !== undefined && !isEsModule(sources.old.files, before);
  if (wasCommonJs && !after && stillImported)
    return { loader: 'require', detail: 'can no longer be loaded with require' };
  if (imported && !stillImported && after) return { loader: 'import', detail: 'can no longer be loaded with import' };
  if (!wasCommonJs || !after || !isEsModule(sources.new.files, after)) return undefined;
  return { loader: 'require', detail: 'is now an ES module, which require cannot load before Node 20.19 or 22.12' };
}

/** One row for all the subpaths that lost the same way of loading. */
function lostLoaders(sources: Sides<ApiSources>, subpaths: string[], packageName: string): ApiChange[] {
  const losses = subpaths.flatMap((subpath) => {
    const loss = lossOfLoader(sources, subpath);
    return loss ? { symbol: packageName + subpath.slice(1), detail: loss.detail } : [];
  });
  return [...groupedBy(losses, ({ detail }) => detail).values()].map(([first, ...others]) => ({
    ...apiChange(first!.symbol, 'changed', 'breaks', first!.detail, { side: 'new', path: 'package.json', line: null }),
    ...(others.length > 0 && { members: others.slice(0, MAX_MEMBERS).map(({ symbol }) => symbol) }),
  }));
}

export interface Subpaths {
  /** For each subpath to compare, whether the package advertises it. */
  advertised: Map<string, boolean>;
  changes: ApiChange[];
}

export function subpathsOf(sources: Sides<ApiSources>, packageName: string): Subpaths {
  const advertised = new Map(
    SIDES.flatMap((side) => [...subpathsIn(sources[side].files)])
      .filter(([, match]) => match === null || /\.[cm]?[jt]s$/.test(match))
      .map(([subpath]) => [subpath, true]),
  );
  const documented = new Set(
    documentedSubpaths(sources.old.files, packageName).map((each) => each.replace(/\.js$/, '')),
  );
  const gone: string[] = [];
  for (const [subpath, path] of pathsOffered(sources.old)) {
    if (advertised.has(subpath)) continue;
    const isGone = !runsAs(sources.new, subpath);
    const isAtTop = !subpath.includes('/', 2) && !BUILT.test(path) && !INTERNAL.test(path);
    if (documented.has(subpath) || isAtTop) advertised.set(subpath, documented.has(subpath) || isGone);
    else if (isGone && (isSealed(sources.new.files) || !BUILT.test(path))) gone.push(path);
  }
  const inFolders = [...groupedBy(gone, (path) => path.split('/')[0]!)].map(([folder, paths]) => {
    const detail = `${plural(paths.length, 'file')} in it can no longer be imported by path`;
    const row = apiChange(`${packageName}/${folder}/`, 'removed', 'may-break', detail, {
      side: 'old',
      path: paths[0]!,
      line: null,
    });
    return { ...row, members: paths.slice(0, MAX_MEMBERS) };
  });
  return { advertised, changes: [...lostLoaders(sources, [...advertised.keys()], packageName), ...inFolders] };
}
