import { posix } from 'node:path';
import { parse } from 'yaml';
import type { Entry } from '../../core/archive/entry';
import {
  type Dependency,
  type Hook,
  type Manifest,
  emptyManifest,
  lineOfNeedles,
  listIn,
  singleField,
  tableIn,
  textIn,
} from '../manifest';
import { manifestText } from '../roots';

export const METADATA = 'gem-metadata.yaml';

/** Every value is read as text, and Ruby's tags are ignored. */
export function parseSpecification(text: string): Record<string, unknown> {
  return tableIn(parse(text, { schema: 'failsafe', logLevel: 'error', uniqueKeys: false, prettyErrors: false }));
}

function requirementOf(value: unknown): string {
  const pairs = listIn(tableIn(value).requirements).map(listIn);
  return pairs.map(([operator, version]) => `${String(operator)} ${String(tableIn(version).version)}`).join(', ');
}

/** `activesupport` is required as `active_support`, and `net-http` as `net/http`. Ruby loads some gems by itself. */
function usagePattern({ name }: Dependency): RegExp | null {
  const letters = name.replace(/^ruby-?|-ruby$|[^a-z\d]/gi, '').slice(0, 40);
  return /^(?:rake|bundler|racc|bigdecimal|rails|railties)$/.test(name)
    ? null
    : new RegExp(`["'/]${[...letters].join('[-_/]?')}`, 'i');
}

export function gemManifest(entries: Map<string, Entry>): Manifest {
  const text = manifestText(entries.get(METADATA));
  const specification = parseSpecification(text);
  const at = (...needles: string[]) => ({ path: METADATA, line: lineOfNeedles(text, ...needles) });
  const names = (key: string) => listIn(specification[key]).map(String);
  const list = (key: string) => ({ ...at(`${key}:`), parts: new Map(names(key).map((name) => [name, name])) });
  const extensions = names('extensions').map((path) => posix.normalize(path));
  const plugins = [...entries.keys()].filter((path) => /^[^/]+\/rubygems_plugin\.\w+$/.test(path));
  const hook =
    (rule: string, kind: string, effect: string) =>
    (path: string): Hook => ({
      rule,
      name: `${kind} ${path}`,
      action: path,
      level: 'high',
      effect,
      ...(entries.has(path) ? { path, line: 1 } : at('extensions:')),
    });
  return {
    ...emptyManifest(),
    dependencies: listIn(specification.dependencies)
      .map(tableIn)
      .map(({ name, requirement, type }) => ({
        name: String(name),
        scope: type === ':development' ? 'dev' : 'runtime',
        range: requirementOf(requirement),
        remote: false,
        ...at('dependencies:', `name: ${String(name)}\n`),
      })),
    hooks: [
      ...extensions.map(hook('gem-extension', 'extension', 'runs on every machine that installs the gem')),
      ...plugins.map(hook('gem-plugin', 'plugin', 'runs with every gem command')),
    ],
    installScripts: [...extensions, ...plugins],
    commands: names('executables').map((name) => ({ name, ...at('executables:') })),
    missing: names('executables')
      .map((name) => posix.join(textIn(specification.bindir) ?? 'bin', name))
      .filter((target) => !entries.has(target))
      .map((target) => ({ field: 'executables', target, ...at('executables:') })),
    usagePattern,
    fields: new Map([
      ['extensions', list('extensions')],
      ['executables', list('executables')],
      ['Ruby version', singleField(at('required_ruby_version:'), requirementOf(specification.required_ruby_version))],
      ['licence', singleField(at('licenses:'), names('licenses').join(', '))],
    ]),
  };
}
