import { posix } from 'node:path';
import {
  type FileTree,
  type Import,
  type LoadingRules,
  RANKS,
  UNPLACED,
  beside,
  extentsOf,
  isNamedAsTest,
} from '../loading';
import { builtPaths } from '../paths';

const REQUIRE = /\b(require_relative|require|load|autoload)\b[^"'\n]{0,100}["']([^"'\n#]{1,300})["']/g;

function* imports(text: string): Generator<Import> {
  for (const { 1: verb, 2: written = '', index: at } of text.matchAll(REQUIRE))
    yield { module: verb === 'require_relative' ? `./${written}` : written, at };
}

const filesAt = (files: FileTree, path: string) =>
  ['.rb', '.so', '.bundle', '.jar', ''].map((ending) => path + ending).filter(files.has);

export const RUBY_LOADING: LoadingRules = {
  standing(path, files) {
    const rank = /^lib\/[^/]+$/.test(path) ? RANKS.main : RANKS.open;
    if (path.startsWith('lib/')) return { reason: 'in lib/, so it can be required', rank };
    return isNamedAsTest(path, files) || path.startsWith('features/') ? 'tests' : UNPLACED;
  },
  imports,
  resolve: (files, module, importer) =>
    [beside(importer ?? '', module), ...(module.startsWith('./') ? [] : [posix.join('lib', module)])].flatMap((path) =>
      filesAt(files, path),
    ),
  guesses: (text, path, files) =>
    builtPaths(/\b(?:require|require_relative|load|autoload)\b/.test(text) ? text : '', path, files, {
      loads: /Dir(?:\[|\.glob\()|\b(?:require_relative|require|load)(?:\(\s*| +)(?!["'][^"'#\n]*["']\)?$)/gm,
      asPath: (given) => (given.startsWith('*') ? given : `\0/${given}`),
      filesAt: (each) => filesAt(files, each),
    }),
  // An extension is compiled during the install.
  needs: (unresolved, text, _, { folders }) =>
    (folders.has('ext') ? [] : unresolved)
      .filter(({ at }) =>
        /^\n?require_relative[ (]["'][\w./-]+["']\)?\r?(?:\n|$)/.test(text.slice(Math.max(0, at - 1), at + 300)),
      )
      .map(({ module, at }) => ({ kind: 'file', name: module.slice(2), at })),
  manifests: [
    [/^gem-metadata\.yaml$/, extentsOf(/^(?:require_paths|extensions|executables|bindir):.*(?:\n[- ].*)*/gm)],
  ],
};
