// Where a module names others. Anyone can import an installed module, so all but tests run with no reference to them.
import { posix } from 'node:path';
import {
  type FileTree,
  type Import,
  type LoadingRules,
  type Need,
  RANKS,
  type Reference,
  type Start,
  extentsOf,
  isNamedAsTest,
  isWheel,
  lineBefore,
  tablesNamed,
} from '../loading';
import { builtPaths } from '../paths';
import { filesOnWayTo, resolveModule, submodulesOf } from './resolve';
import { STANDARD_MODULES } from './standard-modules';

/** It starts with a plain word, which V8 finds ten times as fast as a choice of words. */
const IMPORT =
  /import\b(?<=\bfrom\b((?:[. \t\p{ID_Continue}]|\\\r?\n){1,300}?)\bimport|\bimport)(?:[ \t]|\\\r?\n)*(?:\(((?:[^()#]|#.*){0,20000})|((?:[^\n\\;#]|\\\r?\n){0,20000}))/gu;

/** `from a import b` gives `a` and `a.b`, since only the files tell whether `b` is a module. */
function* imports(text: string): Generator<Import> {
  for (const { 1: written, 2: bracketed, 3: plain, index: at } of text.matchAll(IMPORT)) {
    const from = written?.replace(/[\s\\]/g, '').normalize('NFKC');
    if (from !== undefined) yield { module: from, at };
    const holder = from === undefined || from.endsWith('.') ? (from ?? '') : `${from}.`;
    for (const item of (bracketed ?? plain ?? '').replace(/#.*/g, '').split(',')) {
      const name = /\p{ID_Continue}+(?:[ \t]*\.[ \t]*\p{ID_Continue}+)*/u.exec(item)?.[0];
      if (name) yield { module: holder + name.replace(/\s/g, '').normalize('NFKC'), at };
    }
  }
}

/** The files of the longest start of a dotted name that is a module. */
function nearestModule(files: FileTree, dotted: string, importer: string | null): string[] {
  for (let name = dotted; ; name = name.slice(0, name.lastIndexOf('.'))) {
    const found = resolveModule(files, name, importer);
    if (found.length > 0 || !/\w\./.test(name)) return found;
  }
}

/** Django's settings, entry points and `import_module` all name modules in strings. */
const DOTTED_STRING = /["'](\w{0,100}\.[\w.]{1,300})(?=["':{%])/g;
const LOADS = /(?:import_module|__import__|import_string|run_module|run_path)\(\s*/g;

function* guesses(text: string, path: string, files: FileTree): Generator<Reference> {
  const seen = new Set<string>();
  const loadsByName = /import_module|__import__|import_string|run_module|run_path|spec_from_file|exec\(/.test(text);
  for (const { 1: written = '', index: at } of text.matchAll(DOTTED_STRING)) {
    const targets = seen.size < seen.add(written).size ? nearestModule(files, written, path) : [];
    if (targets.length > 0 && written.endsWith('.') && /\w/.test(written) && loadsByName)
      yield { how: 'computes', at, targets: [...targets, `${posix.dirname(`${targets.at(-1)}x`)}/**`] };
    else yield { how: 'names', at, targets };
  }
  if (loadsByName)
    yield* builtPaths(text, path, files, {
      loads: LOADS,
      asPath: (given) => (given.includes('/') || given.startsWith('*') ? given : `\0/${given.replaceAll('.', '/')}`),
      filesAt: (each) => (files.has(each) ? [each] : filesOnWayTo(files, each.split('/')).filter(files.has)),
    });
  if (loadsByName && /(?:walk_packages|iter_modules)\([^\n]{0,80}__(?:path|file)__/.test(text))
    yield { how: 'computes', at: 0, targets: [`${posix.dirname(path)}/**`] };
  if (!path.endsWith('/__init__.py')) return;
  // A package that running code imports is a part of the product, as `django.test` is, whatever its name.
  const isAside = isNamedAsTest(path, files);
  // `import *` loads the modules that `__all__` lists.
  const listed = new Set(/^__all__[^=\n]{0,80}=\s*[[(]([^\])]*)/m.exec(text)?.[1]?.match(/\w+/g));
  const isMeant = ([name, each]: [string, string]) =>
    listed.has(name) || (isAside && !each.endsWith('/__init__.py') && !isNamedAsTest(posix.basename(each), files));
  yield { how: 'computes', at: 0, targets: [...submodulesOf(files, path)].filter(isMeant).map(([, each]) => each) };
}

/** Only in a wheel: building an sdist can add modules and dependencies. */
function* needs(unresolved: Import[], text: string, path: string, files: FileTree): Generator<Need> {
  for (const { module, at } of !isWheel(files) || /\.data\/|\.pth$/.test(path) ? [] : unresolved) {
    // At the left margin, no `try` and no condition guards it.
    if (!['', `from ${module} `].includes(lineBefore(text, at).replace(/^lazy /, ''))) continue;
    const [holder, top] = [nearestModule(files, module, path).at(-1), module.split('.')[0]!];
    const parent = holder ?? (top === '' ? resolveModule(files, /^\.*/.exec(module)![0], path).at(-1) : undefined);
    // A package may make its modules up as it is imported.
    if (parent?.endsWith('__init__.py') && !/\bsys\.(?:modules|meta_path)|__path__/.test(files.text(parent) ?? ''))
      yield { kind: 'file', name: module, at };
    else if (!parent && /^[^_]/.test(top) && !STANDARD_MODULES.has(top) && !files.folders.has(top))
      yield { kind: 'package', name: top, at };
  }
}

/** A module at the top, or a file that Python runs when it starts. */
function isMain(path: string, files: FileTree): boolean {
  const top = /^(?:src\/|lib\/|[^/]+\.data\/\w+\/)?([^_][^/.]*)(?:\/__init__)?\.py$/.exec(path)?.[1];
  return path.endsWith('.pth') || (top !== undefined && resolveModule(files, top, null)[0] === path);
}

function entryPoints(files: FileTree): Map<string, Start> {
  const lists = (files.named.get('entry_points.txt') ?? []).map((path) => files.text(path) ?? '');
  const modules = Array.from(lists.join('\n').matchAll(/=[ \t]*(\w[\w.]*)/g), ([, name]) => name!);
  const paths = modules.flatMap((name) => nearestModule(files, name, null)).filter(files.has);
  return new Map(
    paths.map((path) => [path, { reason: 'an entry point', rank: isMain(path, files) ? RANKS.main : RANKS.named }]),
  );
}

const HAS_TESTS = /\b(?:pytest|unittest|absltest|TestCase)\b|\bdef test/;

function standing(path: string, files: FileTree): Start | 'tests' {
  // A wheel installs `ab_test.py` like any module, so outside a folder of tests its name is not enough.
  const isModule = () =>
    isWheel(files) && !isNamedAsTest(`${posix.dirname(path)}/x`, files) && !HAS_TESTS.test(files.text(path) ?? '');
  if (isNamedAsTest(path, files) && !isModule()) return 'tests';
  const rank = isMain(path, files) ? RANKS.main : /(?:^|\/)_(?!_)/.test(path) ? RANKS.unplaced : RANKS.open;
  return { reason: 'a module that can be imported or run', rank };
}

export const PYTHON_LOADING: LoadingRules = {
  entryPoints,
  standing,
  imports,
  resolve: resolveModule,
  submodules: submodulesOf,
  guesses,
  needs,
  manifests: [
    [/(?:^|\/)entry_points\.txt$/, extentsOf(/^[^#;[\s].*/gm)],
    [
      /^pyproject\.toml$/,
      tablesNamed(String.raw`project\.(?:scripts|gui-scripts|entry-points)`, 'build-backend|backend-path'),
    ],
  ],
};
