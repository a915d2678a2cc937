// The versions in a project's virtual environment. Only the names of its folders are read.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { normaliseName } from '../../ecosystems/pypi/names';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** By name, for the first of `folders` that has an environment. What came from a folder or an address is left out. */
export function installedVersions(folders: string[]): Map<string | null, string> {
  const places = folders.flatMap((folder) => ['.venv', 'venv', 'env'].map((name) => join(folder, name)));
  const environment = places.find((place) => existsSync(join(place, 'pyvenv.cfg')));
  if (!environment) return new Map();
  const libraries = ['Lib', ...namesIn(join(environment, 'lib')).map((python) => join('lib', python))];
  const sites = libraries.map((library) => join(environment, library, 'site-packages'));
  return new Map(
    sites.flatMap((site) =>
      namesIn(site).flatMap((folder) => {
        const [, name, version] = /^([^-]+)-([^-]+)\.dist-info$/.exec(folder) ?? [];
        const isPublished = name && version && !existsSync(join(site, folder, 'direct_url.json'));
        return isPublished ? [[normaliseName(name), version] as const] : [];
      }),
    ),
  );
}
