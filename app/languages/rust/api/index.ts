import { SIDES, type Sides } from '../../../model/report';
import { type ApiSources, type ScopedName, type Surfaces, apiChange, nameFor, scopeOfNames } from '../../surface';
import { crateOf } from '../loading';
import { Crate } from './crate';
import { RustProgram } from './program';

export async function rustSurfaces(sources: Sides<ApiSources>, packageName: string): Promise<Surfaces> {
  const manifests = { old: crateOf(sources.old.files), new: crateOf(sources.new.files) };
  const name = String(manifests.new.lib?.name ?? packageName).replaceAll('-', '_');
  const roots = { old: new Map<string, ScopedName>(), new: new Map<string, ScopedName>() };
  for (const side of SIDES) {
    const path = manifests[side].library;
    if (!sources[side].files.has(path)) continue;
    const crate = new Crate(sources[side], path);
    await crate.load();
    const program = new RustProgram(crate, { defaults: manifests[side].defaults, isOld: side === 'old' });
    roots[side].set(name, nameFor(program.declarationOf(crate.root)));
  }
  const changes = Object.keys(manifests.old.features ?? {}).flatMap((feature) => {
    const [symbol, place] = [`${name}[${feature}]`, { side: 'old', path: 'Cargo.toml', line: null } as const];
    if (feature === 'default' || !Object.hasOwn(manifests.new.features ?? {}, feature)) return [];
    return manifests.old.defaults.has(feature) && !manifests.new.defaults.has(feature)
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
