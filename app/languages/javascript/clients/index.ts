import { posix } from 'node:path';
import type { Linking } from '../../links';
import { type Clients, spelling } from '../../usage';
import { filesForPath } from '../references';
import { resolveOwnName, resolveSubpath, subpathOf } from '../resolve';
import { linksOfScript } from './links';
import { OWN_SCRIPTS } from './own-modules';
import { usageOfScript } from './usage';

const resolve: Linking['resolve'] = (files, module, importer, loader) => {
  if (importer === null) {
    const subpath = subpathOf(module);
    const other = loader === 'import' ? 'require' : 'import';
    return [resolveSubpath(files, subpath, loader) ?? resolveSubpath(files, subpath, other) ?? []].flat();
  }
  if (module === '') return [importer];
  if (module.startsWith('.')) return filesForPath(files, posix.join(posix.dirname(importer), module)).slice(0, 1);
  return [resolveOwnName(files, module, loader) ?? []].flat();
};

export const SCRIPT_CLIENTS: Clients = {
  files: /\.(?:[cm]?[jt]sx?|vue|svelte)$/,
  otherFiles: /\.(?:astro|mdx|coffee)$/,
  separator: '/',
  spells: spelling("'", '"', '`'),
  usageOf: usageOfScript,
  ownModules: OWN_SCRIPTS,
  linking: { linksOf: linksOfScript, resolve, plainBases: /^(?:\w*Error|Object|Array|Map|Set|Date|EventEmitter)$/ },
};
