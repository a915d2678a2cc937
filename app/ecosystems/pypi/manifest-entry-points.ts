import type { Entry } from '../../archive/entry';
import { treeOf } from '../../languages/loading';
import { resolveModule } from '../../languages/python/resolve';
import type { Hook, Manifest } from '../manifest';

/** The groups whose members a tool imports whenever it starts. */
const PLUGIN_HOSTS: Record<string, string> = {
  pytest11: 'pytest',
  'setuptools.finalize_distribution_options': 'setuptools',
  'flake8.extension': 'flake8',
  'poetry.application.plugin': 'Poetry',
};

/** Adds what the entry points put on the path, what they have tools load, and which of them lead nowhere. */
export function withEntryPoints(manifest: Manifest, entries: Map<string, Entry>, isBuilt: boolean): Manifest {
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
