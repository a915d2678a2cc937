import { parse } from 'smol-toml';
import type { Archive, Entry } from '../../core/archive/entry';
import { tidyPath } from '../../core/archive/names';
import type { PackageLayout } from '../ecosystem';
import { findEntry, manifestText, sharedRoot, withoutRoot } from '../roots';
/** The headers of METADATA or PKG-INFO, by lower-case name. A header may repeat, and may be folded over lines. */
export function parseMetadata(text: string): Map<string, string[]> {
  const headers = new Map<string, string[]>();
  const [head = ''] = text.split(/\r?\n\r?\n/, 1);
  for (const line of head.split(/\r?\n(?![ \t])/)) {
    const colon = line.indexOf(':');
    if (colon <= 0) continue;
    const name = line.slice(0, colon).toLowerCase();
    const values = headers.get(name) ?? [];
    values.push(
      line
        .slice(colon + 1)
        .replace(/\r?\n[ \t]+/g, ' ')
        .trim(),
    );
    headers.set(name, values);
  }
  return headers;
}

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
