// What npm runs or fetches when it installs a package, beyond the dependencies that it lists.
import { posix } from 'node:path';
import { filesAt, manifestIn, resolveImport, tableAt } from '../../languages/javascript/resolve';
import type { FileTree } from '../../languages/loading';
import { defaultDownload } from '../defaults';
import { type Hook, entriesOf, lineOfNeedles, tableIn, textIn } from '../manifest';
import { resolvedSource } from './lock-sources';

/** npm runs no other script of a package that comes from a registry. */
export const INSTALL_HOOKS = ['preinstall', 'install', 'postinstall'];
const BUNDLED_MANIFEST = /^(?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+package\.json$/;
const SHRINKWRAP = 'npm-shrinkwrap.json';

/** A word of a command. After a flag or a call that loads, it may name a module rather than a file. */
const WORD = /(?:(\s-r|--require|--import|\b(?:require|import)\(|\bnode(?= \.))[\s="'\\]*)?([\w@#./-]+)/g;

/** The files that a command names, itself or in the scripts that it runs. */
function filesRunBy(commands: string[], scripts: Map<string, string>, folder: string, tree: FileTree) {
  const files = new Set<string>();
  const pending = new Set(commands);
  for (const command of pending) {
    for (const [, name] of command.matchAll(/\b(?:npm|pnpm|yarn|node)\s+(?:run(?:-script)?\s+|--run\s+)?([\w:-]+)/g))
      pending.add(scripts.get(name!) ?? '');
    for (const [, loads, word = ''] of command.matchAll(WORD)) {
      const [path] = loads || /\w/.test(word) ? filesAt(tree, posix.join(folder, word), 'node') : [];
      files.add(path ?? (loads && resolveImport(tree, word, `${folder}/package.json`, 'require')[0]) ?? '');
    }
  }
  return [...files].filter((path) => path !== '' && !path.endsWith('package.json'));
}

/** A hook's command, with those of the scripts that it calls. */
function actionOf(name: string, scripts: Map<string, string>): string {
  const names = new Set([name]);
  for (const each of names) {
    for (const [, called] of scripts
      .get(each)!
      .matchAll(/(?:\brun(?:-script)?|\byarn|\bpnpm)\s+(?:-\S+\s+)*([\w:-]+)/g)) {
      for (const other of [`pre${called}`, called!, `post${called}`]) if (scripts.has(other)) names.add(other);
    }
  }
  return [...names].map((each) => (each === name ? scripts.get(each) : `(${each}: ${scripts.get(each)})`)).join(' ');
}

function hooksOfManifest(path: string, tree: FileTree) {
  const [text, folder] = [tree.text(path) ?? '', posix.dirname(path)];
  const json = manifestIn(tree, folder) ?? {};
  const scripts = new Map(entriesOf(json.scripts).map(([name, command]) => [name, textIn(command) ?? '']));
  const owner = folder === '.' ? '' : ` of the bundled ${folder.replaceAll('node_modules/', '')}`;
  const hooks = INSTALL_HOOKS.filter((name) => scripts.get(name)).map((name): Hook => ({
    rule: 'install-script',
    name: `${name} script${owner}`,
    action: actionOf(name, scripts),
    level: 'high',
    effect: 'runs on every machine that installs the package',
    path,
    line: lineOfNeedles(text, '"scripts"', `"${name}"`),
  }));
  const files = filesRunBy(
    hooks.map(({ action }) => action),
    scripts,
    folder,
    tree,
  );
  const gyp = posix.join(folder, 'binding.gyp');
  if (!tree.has(gyp) || json.gypfile === false) return { hooks, files };
  if (!scripts.get('install') && !scripts.get('preinstall')) {
    const effect = 'makes npm start a native build on install';
    const name = `binding.gyp${owner}`;
    hooks.push({ rule: 'binding-gyp', name, action: 'node-gyp rebuild', level: 'high', effect, path: gyp, line: 1 });
  }
  return { hooks, files: [...files, gyp] };
}

/** The hooks of the package and of the dependencies that it bundles, and the files that they name. */
export function npmHooks(tree: FileTree): { hooks: Hook[]; installScripts: string[] } {
  const bundled = [...tree.entries.keys()].filter((path) => BUNDLED_MANIFEST.test(path));
  const all = ['package.json', ...bundled].map((path) => hooksOfManifest(path, tree));
  return { hooks: all.flatMap(({ hooks }) => hooks), installScripts: all.flatMap(({ files }) => files) };
}

/** npm obeys a package's own shrinkwrap, whatever registry the user has chosen. */
export function shrinkwrapDetours(tree: FileTree): Hook[] {
  const text = tree.text(SHRINKWRAP);
  if (text === null) return [];
  const { packages, dependencies } = tableAt(tree, SHRINKWRAP)!;
  const registry = defaultDownload('pkg:npm/a@1.0.0').host;
  const locked = entriesOf(packages ?? dependencies);
  const lines = new Map(
    text.split('\n').map((line, at) => [/"(?:resolved|version)": ?"([^"]*)/.exec(line)?.[1], at + 1]),
  );
  const detours: Hook[] = [];
  for (const [key, value] of locked) {
    const entry = tableIn(value);
    if (!packages) for (const inner of entriesOf(entry.dependencies)) locked.push(inner);
    const version = textIn(entry.version) ?? '';
    const address = textIn(entry.resolved) ?? (/^(?!npm:)[\w+]+:/.test(version) ? version : undefined);
    if (key === '' || entry.dev === true || entry.link === true || address === undefined) continue;
    const name = key.replace(/^(?:.*\/)?node_modules\//, '');
    const { kind } = resolvedSource(address, textIn(entry.name) ?? name, version);
    const host = URL.parse(address)?.host;
    if (kind === 'registry' && host === registry) continue;
    // A whole shrinkwrap may have been written behind a mirror.
    const [what, action] = kind === 'registry' ? [`registry ${host}`, host!] : [`address of ${name}`, address];
    const effect = 'is where npm fetches from, in place of your registry';
    const place = { path: SHRINKWRAP, line: lines.get(address) ?? 1 };
    detours.push({
      rule: 'remote-dependency',
      name: `${what} in ${SHRINKWRAP}`,
      action,
      level: 'high',
      effect,
      ...place,
    });
  }
  return detours;
}
