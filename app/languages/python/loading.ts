// Anyone can import an installed module, so imports matter only for what is named like a test.
import { posix } from 'node:path';
import { textOf } from '../../archive/entry';
import { oncePer } from '../../model/once';
import { type LoadingRules, type PackageFiles, type Reference, isNamedAsTest } from '../references';
import { needsOfModule } from './needs';

/** The folders from which absolute imports start. */
const rootsOf = oncePer(({ folders }: PackageFiles) =>
  [...folders.keys()].filter((folder) => /^(?:\.|src|lib|[^/]+\.data\/(?:pure|plat)lib)$/.test(folder)),
);

/** The files that run when a dotted name is imported from a folder. Its last parts may be no modules. */
function filesForModule(files: PackageFiles, from: string, dotted: string): string[] {
  const found: string[] = [];
  let path = from;
  for (const part of dotted.split('.').filter(Boolean)) {
    path = posix.join(path, part);
    if (files.entries.has(`${path}.py`)) found.push(`${path}.py`);
    if (!files.folders.has(path)) break;
    if (files.entries.has(`${path}/__init__.py`)) found.push(`${path}/__init__.py`);
  }
  return found;
}

function filesForImport(files: PackageFiles, importer: string, module: string): string[] {
  const dots = /^\.*/.exec(module)![0].length;
  if (dots === 0) return rootsOf(files).flatMap((root) => filesForModule(files, root, module));
  const folder = posix.join(importer, ...Array<string>(Math.min(dots, 300)).fill('..'));
  const own = posix.join(folder, '__init__.py');
  return [...(files.entries.has(own) ? [own] : []), ...filesForModule(files, folder, module)];
}

const IMPORT =
  /\b(?:from[ \t]+([.\w]{1,300})[ \t]+)?import\b[ \t]*(?:\(((?:[^()#]|#.*){0,20000})|((?:[^\n\\;#]|\\\r?\n){0,20000}))/g;
/** Django's settings, entry points and `import_module` all name modules in strings. */
const DOTTED_STRING = /["'](\w{0,100}\.[\w.]{1,300})(?=["':{%])/g;

function* references(text: string, path: string, files: PackageFiles): Generator<Reference> {
  for (const { 1: from, 2: bracketed, 3: plain, index: at } of text.matchAll(IMPORT)) {
    const items = (bracketed ?? plain ?? '').replace(/#.*/g, '').split(',');
    const names = items.flatMap((item) => /[\w.*]+/.exec(item)?.[0] ?? []);
    if (from === undefined) {
      for (const written of names) yield { how: 'imports', written, at, targets: filesForImport(files, path, written) };
    } else {
      const modules = names.map((name) => (from.endsWith('.') ? from + name : `${from}.${name}`));
      const targets = [...new Set(modules.flatMap((module) => filesForImport(files, path, module)))];
      yield { how: 'imports', written: from, at, targets };
    }
  }
  const seen = new Set<string>();
  const importsByName = /import_module|__import__|import_string/.test(text);
  for (const { 1: written = '', index: at } of text.matchAll(DOTTED_STRING)) {
    const targets = seen.has(written) ? [] : filesForImport(files, path, written);
    seen.add(written);
    const last = targets.at(-1);
    if (last === undefined) continue;
    if (written.endsWith('.') && /\w/.test(written) && importsByName)
      yield { how: 'computes', written, at, targets: [...targets, `${posix.dirname(last)}/**`] };
    else yield { how: 'names', written, at, targets };
  }
  // A package that running code imports is a part of the product, as `django.test` is, whatever its name.
  if (path.endsWith('/__init__.py') && isNamedAsTest(path, files)) {
    const targets = files.folders
      .get(posix.dirname(path))!
      .filter((each) => !isNamedAsTest(posix.basename(each), files));
    yield { how: 'computes', written: '.', at: 0, targets: targets.filter((each) => each.endsWith('.py')) };
  }
}

function entryPoints(files: PackageFiles): Map<string, string> {
  const lists = (files.named.get('entry_points.txt') ?? []).flatMap((path) => files.entries.get(path) ?? []);
  const modules = lists.flatMap((entry) => [...textOf(entry).matchAll(/=[ \t]*(\w[\w.]*)/g)].map(([, name]) => name!));
  return new Map(modules.flatMap((name) => filesForImport(files, '', name)).map((path) => [path, 'an entry point']));
}

export const PYTHON_LOADING: LoadingRules = {
  entryPoints,
  standing: (path, files) => (isNamedAsTest(path, files) ? 'tests' : { runs: 'a module that can be imported or run' }),
  references,
  needs: needsOfModule,
};
