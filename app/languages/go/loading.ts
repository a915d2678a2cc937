import { posix } from 'node:path';
import { oncePer } from '../../model/once';
import { type FileTree, type Import, type LoadingRules, type Need, RANKS, type Reference, beside } from '../loading';
import { includedFiles } from '../paths';

export const modulePathOf = oncePer(
  (files: FileTree) => /^module[ \t]+"?([^\s"]+)/m.exec(files.text('go.mod') ?? '')?.[1] ?? files.name,
);

/** The folder of one of a module's own packages. Undefined for an import from another module. */
export const folderIn = (module: string | null, imported: string): string | undefined =>
  `${imported}/`.startsWith(`${module}/`) ? imported.slice(module!.length + 1) || '.' : undefined;

const isTest = (path: string) => path.endsWith('_test.go');

/** Go also compiles the C and the assembly that lie in a package's folder. */
const compiledAmong = oncePer((paths: string[]) =>
  paths.filter((path) => /\.(?:go|[csS]|cc|cpp|cxx)$/.test(path) && !isTest(path)),
);

export function* imports(text: string): Generator<Import> {
  for (const { 0: block, index } of text.matchAll(/\bimport\b\s*(?:\((?:[^()/]|\/\/.*|\/(?!\/)){0,50000}|.*)/g))
    for (const { 1: module = '', index: at } of block.matchAll(/["`]([\w.~/-]+)["`]/g))
      yield { module, at: index + at };
}

function* guesses(text: string, path: string, files: FileTree): Generator<Reference> {
  if (/["`]C["`]/.test(text)) yield* includedFiles(text, path, files);
  for (const { 1: patterns = '', index: at } of text.matchAll(/\/\/go:embed[ \t](.*)/g)) {
    for (const written of patterns.match(/[^\s"`]+/g) ?? []) {
      const [head = '', ...rest] = written.replace(/^all:/, '').split(/[*?[]/);
      const target = beside(path, rest.length > 0 ? posix.dirname(`${head}x`) : head);
      const ending = rest.at(-1) ?? '';
      const matching = () => files.expand(`${target}/*`).filter((each) => each.endsWith(ending));
      yield { how: 'names', at, targets: ending === '' ? [target, `${target}/**`] : matching() };
    }
  }
}

function* needs(unresolved: Import[], text: string, _: string, files: FileTree): Generator<Need> {
  // A file with a build constraint may never be compiled, and a module from before go.mod declares nothing.
  if (/^\/\/(?:go:| \+)build /m.test(text) || !files.has('go.mod')) return;
  // What is not in the module's own folders may be another module below its path.
  for (const { module, at } of unresolved) if (/^[\w-]+\./.test(module)) yield { kind: 'package', name: module, at };
}

export const GO_LOADING: LoadingRules = {
  standing(path) {
    if (isTest(path) || /(?:^|\/)(?:testdata|_?examples?)\//.test(path)) return 'tests';
    if (/(?:^|\/)(?:internal|vendor)\//.test(path)) return null;
    return {
      reason: 'in a package that others can import or install',
      rank: path.includes('/') ? RANKS.open : RANKS.main,
    };
  },
  imports,
  resolve: (files, module) =>
    compiledAmong(files.folders.get(folderIn(modulePathOf(files), module) ?? `vendor/${module}`) ?? []),
  guesses,
  needs,
};
