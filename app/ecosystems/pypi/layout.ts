import { parse } from 'smol-toml';
import type { Archive, Entry } from '../../core/archive/entry';
import { tidyPath } from '../../core/archive/names';
import type { PackageLayout } from '../ecosystem';
import { findEntry, manifestText, sharedRoot, withoutRoot } from '../roots';
import { parseMetadata } from './metadata';

/** The manifest of a wheel or an egg. Deeper ones belong to vendored packages. */
export const BUILT_MANIFEST = /^(?:[^/]+\.dist-info\/METADATA|EGG-INFO\/PKG-INFO)$/;

function identify(manifest: Entry | undefined): Pick<PackageLayout, 'name' | 'version'> {
  const headers = parseMetadata(manifestText(manifest));
  return { name: headers.get('name')?.[0] ?? null, version: headers.get('version')?.[0] ?? null };
}

function identifyProject(pyproject: Entry | undefined): Pick<PackageLayout, 'name' | 'version'> {
  try {
    const { name, version } = parse(manifestText(pyproject)).project as Record<string, unknown>;
    return { name: typeof name === 'string' ? name : null, version: typeof version === 'string' ? version : null };
  } catch {
    return { name: null, version: null };
  }
}

export function pypiLayout(archive: Archive): PackageLayout | null {
  const built = archive.entries.findLast((entry) => BUILT_MANIFEST.test(tidyPath(entry.path)));
  if (built && !findEntry(archive, 'package/package.json')) return { ...identify(built), place: (name) => name };

  const root = sharedRoot(archive);
  const find = (name: string) => findEntry(archive, root + name);
  const isNpm = find('package.json') !== undefined;
  if (isNpm && root === 'package/') return null;
  if (find('PKG-INFO')) return { ...identify(find('PKG-INFO')), place: withoutRoot(root) };
  if (isNpm || find('Cargo.toml.orig') || !(find('pyproject.toml') ?? find('setup.py'))) return null;
  return { ...identifyProject(find('pyproject.toml')), place: withoutRoot(root) };
}
