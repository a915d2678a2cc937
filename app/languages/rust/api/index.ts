import { parse } from 'smol-toml';
import { textOf } from '../../../archive/entry';
import { SIDES, type Sides } from '../../../model/report';
import { type ApiSources, type ScopedName, type Surfaces, apiChange, nameFor, scopeOfNames } from '../../surface';
import { Crate } from './crate';
import { RustProgram } from './program';

interface CargoToml {
  lib?: { name?: unknown; path?: unknown };
  features?: Record<string, unknown>;
}

function cargoTomlOf({ entries }: ApiSources): CargoToml {
  try {
    return parse(textOf(entries.get('Cargo.toml')!)) as CargoToml;
  } catch {
    return {};
  }
}

function defaultFeatures({ features = {} }: CargoToml): Set<string> {
  const enabled = new Set(['default']);
  for (const name of enabled)
    for (const each of [features[name] ?? []].flat()) enabled.add(String(each).split('/')[0]!);
  return enabled;
}

export async function rustSurfaces(sources: Sides<ApiSources>, packageName: string): Promise<Surfaces> {
  const manifests = { old: cargoTomlOf(sources.old), new: cargoTomlOf(sources.new) };
  const name = String(manifests.new.lib?.name ?? packageName).replaceAll('-', '_');
  const roots = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  for (const side of SIDES) {
    const path = String(manifests[side].lib?.path ?? 'src/lib.rs').replace(/^\.\//, '');
    if (!sources[side].entries.has(path)) continue;
    const crate = new Crate(sources[side], path);
    await crate.load();
    const program = new RustProgram(crate, { defaults: defaultFeatures(manifests[side]), isOld: side === 'old' });
    roots[side].set(name, nameFor(program.declarationOf(crate.root)));
  }
  const newToml = sources.new.entries.has('Cargo.toml') ? textOf(sources.new.entries.get('Cargo.toml')!) : '';
  const [wereDefault, areDefault] = SIDES.map((side) => defaultFeatures(manifests[side]));
  const changes = Object.keys(manifests.old.features ?? {}).flatMap((feature) => {
    const [symbol, place] = [`${name}[${feature}]`, { side: 'old', path: 'Cargo.toml', line: null } as const];
    // An optional dependency is a feature as well.
    const isKept =
      Object.hasOwn(manifests.new.features ?? {}, feature) ||
      (newToml.includes(`dependencies.${feature}]`) && !newToml.includes(`"dep:${feature}"`));
    if (feature === 'default' || /^(?:_|unstable|nightly)/.test(feature)) return [];
    if (!isKept) return apiChange(symbol, 'removed', 'breaks', 'a feature', place);
    return wereDefault!.has(feature) && !areDefault!.has(feature)
      ? apiChange(symbol, 'changed', 'may-break', 'is no longer a default feature', place)
      : [];
  });
  return {
    roots: { old: scopeOfNames(roots.old), new: scopeOfNames(roots.new) },
    notes: [
      roots.new.size > 0
        ? 'Compared the public items of the library, with all features. Macros are not expanded.'
        : 'The crate has no library.',
    ],
    changes,
    importNames: [name],
    imported: (side) => roots[side].get(name),
  };
}
