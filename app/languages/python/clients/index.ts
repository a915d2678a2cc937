import { oncePer } from '../../../model/once';
import type { Linking } from '../../links';
import type { PackageFiles } from '../../references';
import { type Clients, spelling } from '../../usage';
import { absoluteModule, modulesOf } from '../modules';
import { linksOfModule } from './links';
import { OWN_MODULES } from './own-modules';
import { usageOfModule } from './usage';

/** Each module has one path here: its source, or its dotted name and a slash where it has none. */
const layoutOf = oncePer(({ entries }: PackageFiles) => {
  const modules = modulesOf(entries);
  const paths = new Map(
    [...modules].map(([name, { paths: all }]) => [name, all.find((path) => path.endsWith('.py')) ?? `${name}/`]),
  );
  return { modules, paths, names: new Map([...paths].map(([name, path]) => [path, name])) };
});

const resolve: Linking['resolve'] = (files, module, importer) => {
  const { modules, paths, names } = layoutOf(files);
  if (module === '') return [importer!];
  const name = absoluteModule(modules, module, names.get(importer ?? '') ?? '');
  if (name === '' || !modules.has(name)) return [];
  return name.split('.').map((_, at, parts) => paths.get(parts.slice(0, at + 1).join('.'))!);
};

function submodules(files: PackageFiles, path: string): Map<string, string> {
  const { modules, paths, names } = layoutOf(files);
  const name = names.get(path)!;
  return new Map([...modules.get(name)!.children].map((child) => [child, paths.get(`${name}.${child}`)!]));
}

export const PYTHON_CLIENTS: Clients = {
  files: /\.py[iw]?$/,
  otherFiles: /\.(?:ipynb|pyx)$/,
  separator: '.',
  spells: spelling(' ', '\t', ',', "'", '"'),
  usageOf: usageOfModule,
  ownModules: OWN_MODULES,
  linking: {
    linksOf: linksOfModule,
    resolve,
    submodules,
    plainBases:
      /^(?:object|Generic|Protocol|ABC|TypedDict|NamedTuple|\w*(?:Enum|Flag|Error|Exception|Warning)|str|int|tuple|type)$/,
  },
};
