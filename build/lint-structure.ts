// Two rules that need the whole project at once: app/'s folders form layers, and an exported name has one meaning.
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { groupedBy } from '../app/model/multimap';
import { PROJECT_ROOT } from '../app/runtime/paths';

/** From the bottom. A folder imports only from the layers below its own. */
const LAYERS = [
  ['model'],
  ['runtime'],
  ['archive', 'network', 'threads'],
  ['diff', 'ecosystems', 'languages', 'store'],
  ['engine', 'lockfiles', 'registry', 'review-file'],
  ['facts'],
  ['analysis'],
  ['project', 'views'],
  ['report', 'search'],
  ['timeline', 'repository'],
  ['upgrades'],
  ['cli', 'worker'],
];

const files = ['app', 'main', 'renderer'].flatMap((folder) =>
  readdirSync(join(PROJECT_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => `${folder}/${path.replaceAll(sep, '/')}`)
    .map((path) => ({ path, text: readFileSync(join(PROJECT_ROOT, path), 'utf8') })),
);

const folderOf = (path: string) => path.split('/')[1]!;
const layerOf = (path: string) => LAYERS.findIndex((folders) => folders.includes(folderOf(path)));

function importsFromAbove(path: string, text: string): string[] {
  if (layerOf(path) < 0) return [`${path}: its folder has no layer in build/lint-structure.ts`];
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName))
    .filter((target) => target.startsWith('app/') && folderOf(target) !== folderOf(path))
    .filter((target) => layerOf(target) >= layerOf(path))
    .map((target) => `${path}: imports ${target}, which is not in a lower layer`);
}

const EXPORT = /^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm;
const exported = files.flatMap(({ path, text }) =>
  [...new Set(Array.from(text.matchAll(EXPORT), ([, name]) => name!))].map((name) => ({ name, path })),
);

const problems = [
  ...files.flatMap(({ path, text }) => (path.startsWith('app/') ? importsFromAbove(path, text) : [])),
  ...[...groupedBy(exported, ({ name }) => name)]
    .filter(([, places]) => places.length > 1)
    .map(([name, places]) => `${name} is exported by ${places.map(({ path }) => path).join(' and ')}`),
];
for (const problem of problems) console.error(problem);
process.exitCode = Number(problems.length > 0);
