// A rule that needs the whole project at once: app/'s folders form layers.
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { PROJECT_ROOT } from '../app/platform/paths';

/** From the bottom. A folder imports only from the layers below its own. One that is not listed is part of its parent. */
const LAYERS = [
  ['model'],
  ['platform'],
  ['platform/system'],
  ['platform/network', 'platform/threads', 'core/archive'],
  ['platform/store', 'core/diff', 'languages'],
  ['ecosystems'],
  ['core'],
  ['registry'],
  ['facts', 'advisories'],
  ['graph'],
  ['checks'],
  ['checks/impact', 'checks/repository'],
  ['installs', 'output'],
  ['checkers'],
  ['jobs'],
  ['mcp'],
  ['cli', 'action'],
];

const files = readdirSync(join(PROJECT_ROOT, 'app'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => `app/${path.replaceAll(sep, '/')}`);

const FOLDERS = LAYERS.flat().toSorted((a, b) => b.length - a.length);
const folderOf = (path: string) => FOLDERS.find((folder) => `${path}/`.startsWith(`app/${folder}/`));
const layerOf = (path: string) => LAYERS.findIndex((folders) => folders.some((folder) => folder === folderOf(path)));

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

const problems = files.flatMap((path) => importsFromAbove(path, readFileSync(join(PROJECT_ROOT, path), 'utf8')));
for (const problem of problems) console.error(problem);
process.exitCode = Number(problems.length > 0);
