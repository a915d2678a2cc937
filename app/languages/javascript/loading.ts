// Where a script names the files that Node or a bundler loads for it.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { oncePer } from '../../model/once';
import { unescaped } from '../calls/constants';
import {
  type FileTree,
  type Import,
  type LoadingRules,
  type Need,
  type Reference,
  UNPLACED,
  beside,
  isNamedAsTest,
  isTestFolder,
  lineBefore,
} from '../loading';
import { builtPaths } from '../paths';
import { entryPoints, loadingFields, subpathsIn } from './entry-points';
import { filesAt, isDeclarationFile, offeredAs, resolveImport } from './resolve';

/** A bundler's own `__require` counts. A comment may stand before the specifier. */
const IMPORT =
  /(?:(?:require(?:\.resolve)?|\bimport|\.meta\.resolve)\s*(?:\?\.)?\(\s*(?:\/\*[^*]{0,200}\*\/\s*){0,3}|\b(?:from|import)\s*)(?:"([^"\n]{1,300})"|'([^'\n]{1,300})'|`([^`$\n]{1,300})`)(?!\s*\+)/g;

function* imports(text: string): Generator<Import> {
  for (const match of text.matchAll(IMPORT)) {
    const written = (match[1] ?? match[2] ?? match[3])!;
    yield { module: written.includes('\\') ? unescaped(written) : written, at: match.index };
  }
}

const COMPUTED_LOAD =
  /(?:\brequire(?:\.resolve)?|\bimport)\s*\(\s*(?:[\w$([/]|`[^`$\n]{0,200}\$|["'][^"'\n]{0,200}["']\s*\+)|\b(?:createRequire|readdir(?:Sync)?|require\.context)\b/;
/** Code gives `require` another name to hide a computed path from bundlers. */
const ALIASED_REQUIRE =
  /require(?:(?<==\s{0,20}require)\s{0,20}[;,\n]|(?<=\?\s{0,20}require)\s{0,20}:|(?<=\beval\(["']require)|__(?<=__non_webpack_require__))/;
/** With a file's text, these load it as well as `require` does. */
const EVALUATES = String.raw`\b(?:eval|Function|Script|runIn(?:This|New)?Context|compileFunction|_compile)\(`;
const evaluatesFiles = (text: string) => text.includes('readFile') && new RegExp(EVALUATES).test(text);
const NAME_OF_REQUIRE =
  /equire(?:[;,\n](?<=\b(\w{1,40}) ?= ?require.)|\((?<=\b(\w{1,40}) ?= ?(?:\w{1,40}\.)?createRequire.))/gs;
const PATH_PART = /["'`]([\w@./-]{1,200})(?=["'`]|\$\{)/g;
const MAX_NAMESAKES = 8;

/** In a file that loads by a computed path, any string may be a part of that path. */
function* pathParts(text: string, path: string, files: FileTree): Generator<Reference> {
  const [seen, { named, folders }] = [new Set<string>(), files];
  const looksAround = /__dirname|__filename|import\.meta\./.test(text);
  const own = posix.dirname(path);
  if (looksAround && own !== '.') yield { how: 'computes', at: 0, targets: [`${own}/*`] };
  for (const { 1: written = '', index: at, 0: match } of text.matchAll(PATH_PART)) {
    if (!written.includes('/') && !written.startsWith('.') && !named.has(written)) continue;
    const isOpen = /^(?:\$\{|["'`]\s*\+|["'`]\.concat)/.test(text.slice(at + match.length, at + match.length + 9));
    if (!isOpen && (!looksAround || seen.has(written))) continue;
    seen.add(written);
    const folder = beside(path, isOpen ? written.slice(0, written.lastIndexOf('/') + 1) : written);
    if (isOpen && /^\.\.?\//.test(written))
      yield { how: 'computes', at, targets: [`${folder}/${/^\.\.?\/./.test(written) ? '**' : '*'}`] };
    else if (looksAround && /\w/.test(written)) {
      const ending = `/${written.replace(/^(?:\.{0,2}\/)+|\/$/g, '')}`;
      const name = posix.basename(ending);
      // Words such as "test" and "lib" are in every large file. They count only where a path is seen to hold them.
      if (!written.includes('/') && (isTestFolder(name) || /^(?:src|lib|dist|build|node_modules|docs?)$/.test(name)))
        continue;
      const namesakes = folders.has(folder) ? [folder] : (named.get(name) ?? []).slice(0, MAX_NAMESAKES);
      const meant = namesakes.filter((each) => folders.has(each) && `/${each}`.endsWith(ending));
      yield { how: 'computes', at, targets: meant.map((each) => `${each}/**`) };
    }
  }
}

function* guesses(text: string, path: string, files: FileTree): Generator<Reference> {
  const seen = new Set<string>();
  // Such as the list of an AMD module, or a call of `require` under another name.
  for (const { 1: written = '', index: at } of text.matchAll(/["'`]((?:\.\.?\/|#)[\w@./-]{1,200})(?=["'`])/g))
    if (seen.size < seen.add(written).size)
      yield { how: 'names', at, targets: resolveImport(files, written, path, 'any') };
  if (!COMPUTED_LOAD.test(text) && !ALIASED_REQUIRE.test(text) && !evaluatesFiles(text)) return;
  const aliases = new Set(
    Array.from(text.matchAll(NAME_OF_REQUIRE), (match) => String.raw`|\b${match[1] ?? match[2]}`),
  );
  // The pattern for imports has found those that are given one plain string.
  const loads = String.raw`(?:require|\bimport)\s*\(\s*(?!["'][^"'\n]*["']\s*\))|${EVALUATES}\s*(?:\w+\.)?readFileSync\(|(?:(?!)${[...aliases].slice(0, MAX_NAMESAKES).join('')})\(`;
  yield* builtPaths(text, path, files, {
    loads: new RegExp(loads, 'g'),
    asPath: (given) =>
      /^[@#\w][^*\0]*$/.test(given) ? `\0/${resolveImport(files, given, path, 'any')[0] ?? '\n'}` : given,
    filesAt: (each) => filesAt(files, each, 'bundler'),
  });
  yield* pathParts(text, path, files);
}

/** What stands before an import at the left margin, where no `try` and no condition guards it. */
const UNGUARDED =
  /^(?:(?:import|export) (?!type )[^"']*from|\} from|import(?!\()|(?:(?:const|var|let) [^=]+= |(?:module\.)?exports[\w.]* = )?(?:\w+\()?require\()$/;
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[a-zA-Z\d][\w.-]*(?=\/|$)/;
/** A bundle of this kind answers `require` itself. */
const OWN_REQUIRE = /function ?\((?:require|_dereq_), ?(?:module|exports)/;
/** The program that loads the package provides these. */
const PROVIDED = /^(?:electron|vscode|atom|bun|pnpapi|react-native)$/;

/** The declaration files that the compiler reads for those who import the package. */
const declarationsInUse = oncePer((files: FileTree) => {
  const subpaths = ['.', ...subpathsIn(files).keys()];
  const used = new Set(subpaths.flatMap((subpath) => offeredAs(files, subpath, 'types').slice(0, 1)));
  for (const subpath of subpaths)
    for (const path of offeredAs(files, subpath, 'typesForRequire').slice(0, 1)) used.add(path);
  for (const path of used)
    for (const { module } of imports(files.text(path) ?? ''))
      for (const target of resolveImport(files, module, path, 'types')) used.add(target);
  return used;
});

/** The compiler passes over an import that takes no name. */
function* needsOfDeclarations(unresolved: Import[], text: string, path: string, files: FileTree): Generator<Need> {
  for (const { module, at } of unresolved) {
    if (!module.startsWith('.') || /^import\s*["']/.test(text.slice(at, at + 20))) continue;
    const isShipped =
      resolveImport(files, module, path, 'types').length > 0 || files.has(`${beside(path, module)}.d.ts`);
    if (!isShipped && !beside(path, module).startsWith('..') && declarationsInUse(files).has(path))
      yield { kind: 'file', name: module, at };
  }
}

function* needs(unresolved: Import[], text: string, path: string, files: FileTree): Generator<Need> {
  if (isDeclarationFile(path)) yield* needsOfDeclarations(unresolved, text, path, files);
  // In TypeScript an import may be of types alone.
  if (!/\.[cm]?js$/.test(path) || path.includes('node_modules/') || OWN_REQUIRE.test(text)) return;
  for (const { module, at } of unresolved) {
    if (!UNGUARDED.test(lineBefore(text, at) + /^[\w.]*\(?/.exec(text.slice(at, at + 30))![0])) continue;
    const [name, target] = [PACKAGE_NAME.exec(module)?.[0], beside(path, module)];
    // An addon is built or fetched during the install.
    const isOutside = target.startsWith('..') || /\.node$|(?:^|\/)build\/(?:Release|Debug)\//.test(target);
    if (module.startsWith('.') && !isOutside) yield { kind: 'file', name: module, at };
    else if (name && name !== files.name && !isBuiltin(module) && !PROVIDED.test(name))
      yield { kind: 'package', name, at };
  }
}

/** A package of declarations or data alone has entry points, but they say nothing about its scripts. */
const leadsToScripts = oncePer((files: FileTree) =>
  [...entryPoints(files).keys()].some((path) => !/\.(?:d\.[cm]?ts|json|css)$/.test(path)),
);

export const JAVASCRIPT_LOADING: LoadingRules = {
  entryPoints,
  standing: (path, files) => (isNamedAsTest(path, files) ? 'tests' : leadsToScripts(files) ? null : UNPLACED),
  imports,
  resolve: resolveImport,
  guesses,
  needs,
  manifests: [[/^(?!.+\/node_modules\/)(?:.*\/)?package\.json$/, loadingFields]],
};
