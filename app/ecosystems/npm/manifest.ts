import { posix } from 'node:path';
import type { Entry } from '../../archive/entry';
import {
  type Dependency,
  type Field,
  type Hook,
  type Manifest,
  emptyManifest,
  entriesOf,
  escapeRegExp,
  lineOfNeedles,
  singleField,
} from '../manifest';
import { causeOf } from '../../model/errors';
import { manifestText } from '../roots';

const PATH = 'package.json';
const SCOPES = {
  dependencies: 'runtime',
  optionalDependencies: 'optional',
  peerDependencies: 'peer',
  devDependencies: 'dev',
};
/** npm runs no other script of a package that comes from a registry. */
export const INSTALL_HOOKS = ['preinstall', 'install', 'postinstall'];
const REMOTE = /^(?:(?:git|git\+\w+|https?|ssh|github|gitlab|bitbucket|gist):|git@|[\w.-]*\w\/[\w.-]+(?:#.*)?$)/i;
const RELATIVE_IMPORT = /(?:require\(|import\(|from|import)\s*["'](\.{1,2}\/[^"']*)["']/g;

const textOfValue = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** The files that a command names, with the scripts that it runs and all that those files import. */
function scriptsRunBy(commands: string[], scripts: Map<string, string>, entries: Map<string, Entry>): string[] {
  const find = (path: string) =>
    ['', '.js', '.cjs', '/index.js'].map((end) => posix.normalize(path + end)).find((each) => entries.has(each));
  const files = new Set<string>();
  const pending = new Set(commands);
  for (const command of pending) {
    for (const [, name] of command.matchAll(/\b(?:npm|pnpm|yarn|node)\s+(?:run(?:-script)?\s+|--run\s+)?([\w:-]+)/g))
      pending.add(scripts.get(name!) ?? '');
    for (const word of command.match(/[\w@./-]+/g) ?? []) files.add(find(word) ?? PATH);
  }
  for (const path of files) {
    for (const [, target] of manifestText(entries.get(path)).matchAll(RELATIVE_IMPORT)) {
      if (path !== PATH) files.add(find(posix.join(posix.dirname(path), target!)) ?? PATH);
    }
  }
  return [...files].filter((path) => path !== PATH);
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

function usagePattern({ name, scope }: Dependency): RegExp | null {
  return scope === 'runtime' && !name.startsWith('@types/')
    ? new RegExp(`["'\`/\\s]${escapeRegExp(name)}["'\`/\\s]`)
    : null;
}

export function npmManifest(entries: Map<string, Entry>): Manifest {
  const text = manifestText(entries.get(PATH));
  let json: Record<string, unknown>;
  try {
    json = Object.fromEntries(entriesOf(JSON.parse(text)));
  } catch (error) {
    return { ...emptyManifest(), problems: entries.has(PATH) ? [{ path: PATH, reason: causeOf(error) }] : [] };
  }
  const at = (...keys: string[]) => ({
    path: PATH,
    line:
      lineOfNeedles(text, ...keys.map((key) => `${JSON.stringify(key)}:`)) ??
      lineOfNeedles(text, ...keys.map((key) => JSON.stringify(key))),
  });
  const table = (key: string): Field => {
    if (typeof json[key] === 'string') return singleField(at(key), json[key]);
    return { ...at(key), parts: new Map(entriesOf(json[key]).map(([name, value]) => [name, textOfValue(value)])) };
  };

  const dependencies = Object.entries(SCOPES).flatMap(([key, scope]) =>
    [...table(key).parts].map(([name, range]) => ({
      name,
      scope,
      range,
      remote: REMOTE.test(range.trim()),
      ...at(key, name),
    })),
  );
  const scripts = table('scripts').parts;
  const hooks = INSTALL_HOOKS.filter((name) => scripts.get(name)).map((name): Hook => {
    const effect = 'runs on every machine that installs the package';
    return {
      rule: 'install-script',
      name: `${name} script`,
      action: actionOf(name, scripts),
      level: 'high',
      effect,
      ...at('scripts', name),
    };
  });
  const gyp = entries.has('binding.gyp') && json.gypfile !== false;
  if (gyp && !scripts.get('install') && !scripts.get('preinstall')) {
    hooks.push({
      rule: 'binding-gyp',
      name: 'binding.gyp',
      action: 'node-gyp rebuild',
      level: 'high',
      effect: 'makes npm start a native build on install',
      path: 'binding.gyp',
      line: 1,
    });
  }
  const scriptsWhere = (isHook: boolean) => ({
    ...at('scripts'),
    parts: new Map([...scripts].filter(([name]) => INSTALL_HOOKS.includes(name) === isHook)),
  });
  const entryFields = ['type', 'main', 'module', 'types', 'browser'].filter((key) => key in json);

  return {
    dependencies,
    hooks,
    fields: new Map([
      ['install scripts', scriptsWhere(true)],
      ['other scripts', scriptsWhere(false)],
      ['bins', table('bin')],
      ['exports', table('exports')],
      [
        'entry files',
        { ...at(entryFields[0] ?? 'name'), parts: new Map(entryFields.map((key) => [key, textOfValue(json[key])])) },
      ],
      ['engines', table('engines')],
      ['licence', singleField(at('license'), textOfValue(json.license ?? json.licenses))],
    ]),
    installScripts: [
      ...scriptsRunBy(
        hooks.map((hook) => hook.action),
        scripts,
        entries,
      ),
      ...(gyp ? ['binding.gyp'] : []),
    ],
    usagePattern,
    problems: [],
  };
}
