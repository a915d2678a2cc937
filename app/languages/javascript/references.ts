import { posix } from 'node:path';
import { textOf } from '../../archive/entry';
import { addTo } from '../../model/multimap';
import { oncePer } from '../../model/once';
import { type PackageFiles, type Reference, beside, isTestFolder } from '../references';

const ENDINGS = ['.js', '.json', '.node', '.mjs', '.cjs', '.jsx', '.ts', '.tsx', '.mts', '.cts'];
/** React Native's bundler and some others prefer these to the plain file. */
const PLATFORMS = ['native', 'ios', 'android', 'web', 'browser'].map((platform) => `.${platform}.js`);

const manifestsOf = oncePer((_: PackageFiles) => new Map<string, Record<string, unknown> | null>());

/** A folder's package.json. Null if it has none that can be read. */
export function manifestIn(files: PackageFiles, folder: string): Record<string, unknown> | null {
  const known = manifestsOf(files);
  const entry = files.entries.get(posix.join(folder, 'package.json'));
  if (!entry) return null;
  try {
    if (!known.has(folder)) known.set(folder, { ...(JSON.parse(textOf(entry)) as object) });
  } catch {
    known.set(folder, null);
  }
  return known.get(folder)!;
}

/** By a path without an ending: the files that it can stand for, the preferred first. */
const variantsOf = oncePer(({ entries }: PackageFiles) => {
  const variants = new Map<string, string[]>();
  for (const ending of [...ENDINGS, ...PLATFORMS])
    for (const path of entries.keys()) if (path.endsWith(ending)) addTo(variants, path.slice(0, -ending.length), path);
  return variants;
});

function filesForName(files: PackageFiles, path: string, anyEnding: boolean): string[] {
  const { entries } = files;
  if (entries.has(path)) return [path];
  const variants = variantsOf(files).get(path) ?? [];
  const first = variants.filter((each, at) => anyEnding || at === 0 || PLATFORMS.includes(each.slice(path.length)));
  // TypeScript's sources import one another by the names that they will have.
  const sources = /\.[cm]?jsx?$/.test(path) ? [path.replace(/js(x?)$/, 'ts$1'), path.replace(/js$/, 'tsx')] : [];
  return [...first, ...sources.filter((each) => entries.has(each))];
}

/** The files that a path from the package's root can stand for. With `anyEnding`, all that differ only in their extension. */
export function filesForPath(files: PackageFiles, target: string, anyEnding = false): string[] {
  const path = posix.normalize(target).replace(/\/$/, '');
  const asFile = filesForName(files, path, anyEnding);
  if (!files.folders.has(path) || (asFile.length > 0 && !target.endsWith('/'))) return asFile;
  const { main, module, browser } = manifestIn(files, path) ?? {};
  const names = [main, module, browser].filter((name) => typeof name === 'string');
  return [...names, ...names.map((name) => `${name}/index`), 'index']
    .flatMap((name) => filesForName(files, posix.join(path, name), anyEnding))
    .concat(asFile);
}

export function filesForSpecifier(files: PackageFiles, importer: string, specifier: string): string[] {
  if (specifier.startsWith('.')) {
    const path = posix.join(posix.dirname(importer), specifier.replace(/[?#].*/, ''));
    return filesForPath(files, /(?:^|\/)\.\.?$/.test(specifier) ? `${path}/` : path);
  }
  if (specifier.startsWith(`${files.name}/`)) return filesForPath(files, specifier.slice(files.name!.length + 1));
  if (!files.named.has('node_modules')) return [];
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  for (let folder = importer; folder !== '.';) {
    const installed = posix.join((folder = posix.dirname(folder)), 'node_modules', name);
    if (files.folders.has(installed)) return [`${installed}/**`];
  }
  return [];
}

/** A bundler's own `__require` counts. A comment may stand before the specifier. */
const IMPORT =
  /(?:(?:require(?:\.resolve)?|\bimport|\.meta\.resolve)\s*\(\s*(?:\/\*[^*]{0,200}\*\/\s*){0,3}|\b(?:from|import)\s*)(?:"([^"\n]{1,300})"|'([^'\n]{1,300})'|`([^`$\n]{1,300})`)(?!\s*\+)/g;
const COMPUTED_LOAD =
  /(?:\brequire(?:\.resolve)?|\bimport)\s*\(\s*(?:[\w$([/]|`[^`$\n]{0,200}\$|["'][^"'\n]{0,200}["']\s*\+)|\b(?:createRequire|readdir(?:Sync)?|require\.context)\b/;
/** Code gives `require` another name to hide a computed path from bundlers. */
const ALIASED_REQUIRE =
  /require(?:(?<==\s{0,20}require)\s{0,20}[;,\n]|(?<=\?\s{0,20}require)\s{0,20}:|(?<=\beval\(["']require)|__(?<=__non_webpack_require__))/;
const PATH_PART = /["'`]([\w@./-]{1,200})(?=["'`]|\$\{)/g;
const RELATIVE = /^\.\.?\/./;
const MAX_NAMESAKES = 8;

const mayBePath = (written: string, { named }: PackageFiles) =>
  written.includes('/') || written.startsWith('.') || named.has(written);

/** In a file that loads by a computed path, any string may be a part of that path. */
function* computedReferences(text: string, path: string, files: PackageFiles): Generator<Reference> {
  const seen = new Set<string>();
  const looksAround = /__dirname|__filename|import\.meta\./.test(text);
  const own = posix.dirname(path);
  if (looksAround && own !== '.') yield { how: 'computes', written: '.', at: 0, targets: [`${own}/*`] };
  for (const { 1: written = '', index: at, 0: match } of text.matchAll(PATH_PART)) {
    if (!mayBePath(written, files)) continue;
    const isOpen = /^(?:\$\{|["'`]\s*\+|["'`]\.concat)/.test(text.slice(at + match.length, at + match.length + 9));
    if (!isOpen && (!looksAround || seen.has(written))) continue;
    seen.add(written);
    const targets: string[] = [];
    const folder = beside(path, isOpen ? written.slice(0, written.lastIndexOf('/') + 1) : written);
    if (isOpen && /^\.\.?\//.test(written)) targets.push(`${folder}/${RELATIVE.test(written) ? '**' : '*'}`);
    else if (looksAround && /\w/.test(written)) {
      const ending = `/${written.replace(/^(?:\.{0,2}\/)+|\/$/g, '')}`;
      const name = posix.basename(ending);
      const namesakes = files.folders.has(folder) ? [folder] : (files.named.get(name) ?? []).slice(0, MAX_NAMESAKES);
      const isMeant = (each: string) => files.folders.has(each) && `/${each}`.endsWith(ending);
      // Words such as "test" and "lib" are in every large file.
      if (written.includes('/') || !(isTestFolder(name) || /^(?:src|lib|dist|build|node_modules|docs?)$/.test(name)))
        targets.push(...namesakes.filter(isMeant).map((each) => `${each}/**`));
    }
    if (targets.length > 0) yield { how: 'computes', written, at, targets };
  }
}

const RELATIVE_STRING = /["'`](\.\.?\/[\w@./-]{1,200})(?=["'`])/g;

export function* referencesInScript(text: string, path: string, files: PackageFiles): Generator<Reference> {
  const seen = new Set<string>();
  const resolved = new Map<string, string[]>();
  for (const match of text.matchAll(IMPORT)) {
    const written = (match[1] ?? match[2] ?? match[3])!;
    if (!resolved.has(written)) resolved.set(written, filesForSpecifier(files, path, written));
    seen.add(written);
    yield { how: 'imports', written, at: match.index, targets: resolved.get(written)! };
  }
  // Such as the list of an AMD module, or a call of `require` under another name.
  for (const { 1: written = '', index: at } of text.matchAll(RELATIVE_STRING)) {
    const targets = seen.has(written) ? [] : filesForSpecifier(files, path, written);
    seen.add(written);
    if (targets.length > 0) yield { how: 'names', written, at, targets };
  }
  if (COMPUTED_LOAD.test(text) || ALIASED_REQUIRE.test(text)) yield* computedReferences(text, path, files);
}
