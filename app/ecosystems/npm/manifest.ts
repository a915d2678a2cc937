import type { Entry } from '../../core/archive/entry';
import { missingTargets } from '../../languages/javascript/entry-points';
import { treeOf } from '../../languages/loading';
import {
  type Dependency,
  type Field,
  type Manifest,
  emptyManifest,
  entriesOf,
  escapeRegExp,
  lineOfNeedles,
  singleField,
} from '../manifest';
import { causeOf } from '../../model/errors';
import { manifestText } from '../roots';
import { splitName } from './lock-sources';
import { INSTALL_HOOKS, npmHooks, shrinkwrapDetours } from './manifest-hooks';

const PATH = 'package.json';
const SCOPES = {
  dependencies: 'runtime',
  optionalDependencies: 'optional',
  peerDependencies: 'peer',
  devDependencies: 'dev',
};
const REMOTE = /^(?:(?:git|git\+\w+|https?|ssh|github|gitlab|bitbucket|gist):|git@|[\w.-]*\w\/[\w.-]+(?:#.*)?$)/i;

const textOfValue = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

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
      ...(range.trim().startsWith('npm:') && {
        alias: { imported: name, installed: splitName(range.trim().slice(4))[0] },
      }),
      ...at(key, name),
    })),
  );
  const scripts = table('scripts').parts;
  const scriptsWhere = (isHook: boolean) => ({
    ...at('scripts'),
    parts: new Map([...scripts].filter(([name]) => INSTALL_HOOKS.includes(name) === isHook)),
  });
  const tree = treeOf(entries);
  const entryFields = ['type', 'main', 'module', 'types', 'browser'].filter((key) => key in json);

  return {
    dependencies,
    ...npmHooks(tree),
    detours: shrinkwrapDetours(tree),
    // npm takes the last part of a name, and the package's own for a single file.
    commands: [...table('bin').parts.keys()].map((name) => ({
      name: (name || String(json.name)).split(/[/\\:]/).at(-1)!,
      ...at('bin'),
    })),
    missing: missingTargets(tree).map(([field, target]) => ({ field: `"${field}"`, target, ...at(field) })),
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
    usagePattern,
    problems: [],
  };
}
