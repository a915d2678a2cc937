import { posix } from 'node:path';
import { parse } from 'smol-toml';
import type { Entry } from '../../core/archive/entry';
import {
  type Dependency,
  type Hook,
  type Manifest,
  emptyManifest,
  entriesOf,
  escapeRegExp,
  listIn,
  lineOfNeedles,
  singleField,
  tableIn,
  textIn,
} from '../manifest';
import { manifestText } from '../roots';

const PATH = 'Cargo.toml';
const SCOPES = { dependencies: 'runtime', 'build-dependencies': 'build', 'dev-dependencies': 'dev' };

export function identifyCrate(text: string): { name: string | null; version: string | null } {
  try {
    const { name, version } = tableIn(parse(text).package);
    return { name: textIn(name) ?? null, version: textIn(version) ?? null };
  } catch {
    return { name: null, version: null };
  }
}

function dependenciesOf(holder: Record<string, unknown>, text: string, target: string | null): Dependency[] {
  return Object.entries(SCOPES).flatMap(([key, scope]) =>
    entriesOf(holder[key] ?? holder[key.replace('-', '_')]).map(([alias, value]) => {
      const { version = textIn(value), package: name = alias, git, optional, 'registry-index': index } = tableIn(value);
      const range = `${textIn(git) ?? textIn(version) ?? '*'}${target ? `; ${target}` : ''}`;
      const line = lineOfNeedles(text, `${key}.${alias}]`) ?? lineOfNeedles(text, `${key}]`, alias);
      return {
        name: String(name),
        scope: optional === true ? 'optional' : scope,
        range,
        remote: Boolean(git ?? index),
        ...(name !== alias && { alias: { imported: alias, installed: String(name) } }),
        path: PATH,
        line,
      };
    }),
  );
}

/** A crate's library is mostly named like the crate, give or take its hyphens and a word such as `rust`. */
function usagePattern({ name, scope, alias, range }: Dependency): RegExp | null {
  // One for a single target is often there to turn a feature on.
  if (scope !== 'runtime' || range.includes(';') || name.endsWith('-sys')) return null;
  const words = (alias?.imported ?? name)
    .replace(/^rust-|-rs$/, '')
    .split(/[-_]/)
    .map(escapeRegExp)
    .join('_?');
  return new RegExp(`(?<![a-z\\d])${words}(?:_rs)?(?:::|;| as )`, 'i');
}

export function cargoManifest(entries: Map<string, Entry>): Manifest {
  const text = manifestText(entries.get(PATH));
  const toml = parse(text);
  const [own, library] = [tableIn(toml.package), tableIn(toml.lib)];
  const at = (needle: string) => ({ path: PATH, line: lineOfNeedles(text, needle) });
  const script = own.build === false ? '' : posix.normalize(textIn(own.build) ?? 'build.rs');
  const hooks: Hook[] = [];
  const installScripts: string[] = [];
  if (entries.has(script)) {
    hooks.push({
      rule: 'build-script',
      name: 'build script',
      action: script,
      level: 'high',
      effect: 'runs on every machine that compiles the crate',
      path: script,
      line: 1,
    });
    const folder = posix.dirname(script) === '.' ? 'build/' : `${posix.dirname(script)}/`;
    installScripts.push(
      script,
      ...[...entries.keys()].filter((path) => folder !== 'src/' && path.startsWith(folder) && path.endsWith('.rs')),
    );
  }
  const isMacro = library['proc-macro'] === true || library.proc_macro === true;
  if (isMacro) {
    const action = posix.normalize(textIn(library.path) ?? 'src/lib.rs');
    hooks.push({
      rule: 'procedural-macro',
      name: 'procedural macro',
      action,
      level: 'high',
      effect: 'runs inside the compiler of all who use it',
      ...at('proc'),
    });
    installScripts.push(action);
  }
  const dependencies = [
    ...dependenciesOf(toml, text, null),
    ...entriesOf(toml.target).flatMap(([target, table]) => dependenciesOf(tableIn(table), text, target)),
  ];
  // An optional dependency is a feature of its own name, unless some feature asks for it as `dep:name`.
  const asked = new Set(Object.values(tableIn(toml.features)).flat());
  const implicit = dependencies
    .flatMap(({ scope, name, alias }) => (scope === 'optional' ? (alias?.imported ?? name) : []))
    .filter((name) => !asked.has(`dep:${name}`));
  return {
    ...emptyManifest(),
    dependencies,
    features: [...new Set([...Object.keys(tableIn(toml.features)), ...implicit])],
    hooks,
    installScripts,
    missing: [library, ...listIn(toml.bin).map(tableIn)]
      .flatMap(({ path }) => textIn(path) ?? [])
      .filter((target) => !entries.has(posix.normalize(target)))
      .map((target) => ({ field: 'a target', target, ...at(target) })),
    usagePattern,
    fields: new Map([
      ['build script', singleField({ path: script, line: 1 }, entries.has(script) ? script : undefined)],
      ['procedural macro', singleField(at('proc'), isMacro ? 'yes' : undefined)],
      [
        'features',
        {
          ...at('[features]'),
          parts: new Map(entriesOf(toml.features).map(([name, list]) => [name, JSON.stringify(list)])),
        },
      ],
      ['Rust version', singleField(at('rust-version'), textIn(own['rust-version']))],
      ['licence', singleField(at('license'), textIn(own.license))],
    ]),
  };
}
