import { posix } from 'node:path';
import { parse } from 'smol-toml';
import type { Entry } from '../../core/archive/entry';
import { baseName } from '../../core/archive/names';
import { treeOf } from '../../languages/loading';
import { resolveModule } from '../../languages/python/resolve';
import { causeOf } from '../../model/errors';
import {
  type Field,
  type Hook,
  type Manifest,
  emptyManifest,
  entriesOf,
  lineAt,
  lineOfNeedles,
  singleField,
} from '../manifest';
import { manifestText } from '../roots';
import { BUILT_MANIFEST, parseMetadata } from './layout';
import { parseRequirement, usagePattern } from './manifest-requirements';

/** The groups whose members a tool imports whenever it starts. */
const PLUGIN_HOSTS: Record<string, string> = {
  pytest11: 'pytest',
  'setuptools.finalize_distribution_options': 'setuptools',
  'flake8.extension': 'flake8',
  'poetry.application.plugin': 'Poetry',
};

/** Adds what the entry points put on the path, what they have tools load, and which of them lead nowhere. */
function withEntryPoints(manifest: Manifest, entries: Map<string, Entry>, isBuilt: boolean): Manifest {
  const { parts, ...place } = manifest.fields.get('entry points')!;
  const tree = treeOf(entries);
  const isShipped = (module: string) => resolveModule(tree, module, null).length > 0;
  const points = [...parts].map(([key, target]) => {
    const [name = '', group = null] = key.split(': ').toReversed();
    return { group, name, target, module: /^[\w.]*/.exec(target)![0] };
  });
  const plugins = points.flatMap(({ group, name, target }): Hook[] => {
    const host = group !== null && Object.hasOwn(PLUGIN_HOSTS, group) && PLUGIN_HOSTS[group];
    const hook = { rule: 'loaded-unasked', level: 'medium', action: target, ...place } as const;
    return host ? [{ ...hook, name: `${host} plugin ${name}`, effect: `is imported whenever ${host} runs` }] : [];
  });
  const scripts = [...entries.keys()].flatMap((path) => {
    const name = /^[^/]+\.data\/scripts\/([^/]+)$/.exec(path)?.[1];
    return name ? [{ name, path, line: null }] : [];
  });
  const commands = points.filter(({ group }) => group === null || group === 'gui_scripts');
  // An entry point may name a module of a dependency, and an sdist may build its own.
  const isLacking = (module: string) => isBuilt && isShipped(module.split('.')[0]!) && !isShipped(module);
  return {
    ...manifest,
    hooks: [...manifest.hooks, ...plugins],
    commands: [...commands.map(({ name }) => ({ name, ...place })), ...scripts],
    missing: commands
      .filter(({ module }) => isLacking(module))
      .map(({ name, module }) => ({ field: `the command ${name}`, target: module, ...place })),
  };
}

const PYPROJECT = 'pyproject.toml';
/** Where an installer puts a file straight into site-packages. */
const SITE = String.raw`^(?:[^/]+\.data/(?:(?:pure|plat)lib|data/(?:[^/]+/)*site-packages)/|src/)?`;
const START_FILE = new RegExp(`${SITE}[^/]+\\.(?:pth|start)$`);
const CUSTOMIZE = new RegExp(`${SITE}(?:site|user)customize(?:/__init__)?\\.pyc?$`);

const strings = (list: unknown): string[] =>
  Array.isArray(list) ? list.filter((item) => typeof item === 'string') : [];

function startUpHooks(entries: Map<string, Entry>): Hook[] {
  const shared = { level: 'high', effect: 'runs whenever Python starts, with no import' } as const;
  return [...entries.values()].flatMap(({ path }): Hook[] => {
    if (!START_FILE.test(path) && !CUSTOMIZE.test(path)) return [];
    const text = manifestText(entries.get(path));
    if (CUSTOMIZE.test(path))
      return [
        { ...shared, rule: 'sitecustomize', name: path.replace(new RegExp(SITE), ''), action: text, path, line: 1 },
      ];
    const lines = [
      ...text.matchAll(path.endsWith('.pth') ? /(?<=^|[\v\f\x1c-\x1e\x85])import[ \t].*/gm : /^[^#\s].*/gm),
    ];
    // A namespace package's file has the version in its name.
    const name = baseName(path).replace(/-\d.*-nspkg/, '-nspkg');
    return lines[0]
      ? [{ ...shared, rule: 'pth-import', name, action: lines.join('\n'), path, line: lineAt(text, lines[0].index) }]
      : [];
  });
}

export function entryPointsField(entry: Entry): Field {
  const parts = new Map<string, string>();
  let group = '';
  for (const line of manifestText(entry).split('\n')) {
    group = /^\s*\[(.*)\]/.exec(line)?.[1] ?? group;
    const [, name, target] = /^([^#;[=][^=]*)=(.*)/.exec(line.trim())?.map((part) => part.trim()) ?? [];
    if (name) parts.set(group === 'console_scripts' ? name : `${group}: ${name}`, target!);
  }
  return { path: entry.path, line: 1, parts };
}

function addMetadata(manifest: Manifest, entry: Entry): void {
  const text = manifestText(entry);
  const headers = parseMetadata(text);
  const at = (needle: string) => ({ path: entry.path, line: lineOfNeedles(text, needle) });
  manifest.dependencies = (headers.get('requires-dist') ?? []).flatMap((line) =>
    parseRequirement(line, 'runtime', at(`Dist: ${line}`)),
  );
  const classifiers = headers
    .get('classifier')
    ?.filter((each) => each.startsWith('License ::'))
    .map((each) => each.split(' :: ').at(-1));
  const licence = headers.get('license-expression')?.[0] ?? headers.get('license')?.[0] ?? classifiers?.join(', ');
  manifest.fields.set(
    'Requires-Python',
    singleField(at('Requires-Python:'), headers.get('requires-python')?.[0]?.replaceAll(' ', '')),
  );
  manifest.fields.set('licence', singleField(at('License'), licence));
}

function addProject(manifest: Manifest, entries: Map<string, Entry>): void {
  const text = manifestText(entries.get(PYPROJECT));
  const at = (needle: string) => ({ path: PYPROJECT, line: lineOfNeedles(text, needle) });
  const requirements = (list: unknown, scope: string) =>
    strings(list).flatMap((each) => parseRequirement(each, scope, at(each)));
  const toml = parse(text);
  const [project, build] = [
    Object.fromEntries(entriesOf(toml.project)),
    Object.fromEntries(entriesOf(toml['build-system'])),
  ];

  // pip builds an sdist from this file, whatever PKG-INFO says.
  if ('dependencies' in project || manifest.dependencies.length === 0) {
    const extras = entriesOf(project['optional-dependencies']).flatMap(([extra, list]) =>
      requirements(list, `extra:${extra}`),
    );
    const dynamic = extras.length > 0 ? [] : manifest.dependencies.filter(({ scope }) => scope !== 'runtime');
    manifest.dependencies = [...requirements(project.dependencies, 'runtime'), ...extras, ...dynamic];
  }
  manifest.dependencies.push(...requirements(build.requires, 'build'));
  const fallBack = (name: string, field: Field) =>
    manifest.fields.get(name)?.parts.size || manifest.fields.set(name, field);
  const single = (key: string, value = project[key]) =>
    singleField(at(key), typeof value === 'string' ? value : undefined);
  fallBack('Requires-Python', single('requires-python'));
  fallBack('licence', single('license', entriesOf(project.license).find(([key]) => key === 'text')?.[1]));
  fallBack('entry points', {
    ...at('scripts'),
    parts: new Map(entriesOf(project.scripts).map(([name, target]) => [name, String(target)])),
  });

  const backend = build['build-backend'];
  if (typeof backend !== 'string') return;
  const folders = strings(build['backend-path']);
  const action = folders.length > 0 ? `${backend} from ${folders.join(', ')}` : backend;
  manifest.fields.set('build backend', singleField(at('build-backend'), action));
  manifest.hooks.push({
    rule: 'build-backend',
    name: 'build backend',
    action,
    level: 'medium',
    effect: 'runs when the package is built from source',
    ...at('build-backend'),
  });
  const module = backend.split(':')[0]!.replaceAll('.', '/');
  manifest.installScripts.push(
    ...folders.flatMap((folder) => [`${module}.py`, `${module}/__init__.py`].map((file) => posix.join(folder, file))),
  );
}

const SETUP_CFG = 'setup.cfg';

/** setuptools installs these before it builds. */
function addSetupRequirements(manifest: Manifest, text: string): void {
  const list = /^setup_requires[ \t]{0,9}[=:](.*(?:\r?\n[ \t].*)*)/m.exec(text)?.[1] ?? '';
  const place = { path: SETUP_CFG, line: lineOfNeedles(text, 'setup_requires') };
  for (const each of list.split(/\n/).map((line) => line.trim()))
    if (/^\w/.test(each)) manifest.dependencies.push(...parseRequirement(each, 'build', place));
}

export function pypiManifest(entries: Map<string, Entry>): Manifest {
  const all = [...entries.values()];
  const built = all.find(({ path }) => BUILT_MANIFEST.test(path));
  const metadata = built ?? entries.get('PKG-INFO');
  const manifest = { ...emptyManifest(), hooks: startUpHooks(entries), usagePattern };
  if (metadata) addMetadata(manifest, metadata);
  const points = all.find(({ path }) =>
    /^(?:[^/]+\.dist-info|EGG-INFO|(?:src\/)?[^/]+\.egg-info)\/entry_points\.txt$/.test(path),
  );
  manifest.fields.set(
    'entry points',
    points ? entryPointsField(points) : singleField({ path: metadata?.path ?? PYPROJECT, line: null }, undefined),
  );
  if (built) return withEntryPoints(manifest, entries, true);

  manifest.installScripts.push('setup.py', 'hatch_build.py', 'pdm_build.py');
  try {
    addProject(manifest, entries);
  } catch (error) {
    manifest.problems.push({ path: PYPROJECT, reason: causeOf(error).split('\n')[0]! });
  }
  addSetupRequirements(manifest, manifestText(entries.get(SETUP_CFG)));
  return withEntryPoints(manifest, entries, false);
}
