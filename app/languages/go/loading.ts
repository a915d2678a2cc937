import { posix } from 'node:path';
import { textOf } from '../../archive/entry';
import { oncePer } from '../../model/once';
import { type LoadingRules, type Need, type PackageFiles, type Reference, beside } from '../references';

const modulePathOf = oncePer(({ entries, name }: PackageFiles) => {
  const manifest = entries.get('go.mod');
  return (manifest && /^module[ \t]+"?([^\s"]+)/m.exec(textOf(manifest))?.[1]) ?? name;
});

const isTest = (path: string) => path.endsWith('_test.go');

const compiledAmong = oncePer((paths: string[]) => paths.filter((path) => path.endsWith('.go') && !isTest(path)));

function* references(text: string, path: string, files: PackageFiles): Generator<Reference> {
  const module = modulePathOf(files);
  for (const { 1: written = '', index: at } of text.matchAll(/["`]([\w.~-]+\/[\w.~/-]+)(?=["`])/g)) {
    const own = `${written}/`.startsWith(`${module}/`);
    const folder = own ? written.slice(module!.length + 1) || '.' : `vendor/${written}`;
    const paths = files.folders.get(folder);
    if (paths) yield { how: 'imports', written, at, targets: compiledAmong(paths) };
  }
  for (const { 1: patterns = '', index: at } of text.matchAll(/\/\/go:embed[ \t](.*)/g)) {
    for (const written of patterns.match(/[^\s"`]+/g) ?? []) {
      const [head = '', ...rest] = written.replace(/^all:/, '').split(/[*?[]/);
      const target = beside(path, rest.length > 0 ? posix.dirname(`${head}x`) : head);
      const ending = rest.at(-1) ?? '';
      const matches = (each: string) => each.endsWith(ending) && files.entries.has(each);
      const targets = ending === '' ? [target, `${target}/**`] : (files.folders.get(target) ?? []).filter(matches);
      yield { how: 'names', written, at, targets };
    }
  }
}

function* needs(text: string, _: string, files: PackageFiles): Generator<Need> {
  const module = modulePathOf(files);
  // A file with a build constraint may never be compiled, and a module from before go.mod declares nothing.
  if (/^\/\/(?:go:| \+)build /m.test(text) || !files.entries.has('go.mod')) return;
  for (const { 0: block, index } of text.matchAll(/^import (?:\([^()]{0,20000}\)|.*)/gm)) {
    for (const { 1: name = '', index: at } of block.matchAll(/"([\w-]+\.[\w.~/-]+)"/g)) {
      const isOwn = `${name}/`.startsWith(`${module}/`);
      // What is not in the module's own folders may be another module below its path.
      if (!isOwn || !files.folders.has(name.slice(module!.length + 1) || '.'))
        yield { kind: 'package', name, at: index + at };
    }
  }
}

export const GO_LOADING: LoadingRules = {
  standing(path) {
    if (isTest(path) || /(?:^|\/)(?:testdata|_?examples?)\//.test(path)) return 'tests';
    return /(?:^|\/)(?:internal|vendor)\//.test(path)
      ? null
      : { runs: 'in a package that others can import or install' };
  },
  references,
  needs,
};
