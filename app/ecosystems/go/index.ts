import type { Ecosystem } from '../ecosystem';
import { findEntry, manifestText, withoutRoot } from '../roots';
import { SEMVER } from '../versions';

/** gopkg.in only forwards to GitHub, where the case of a name makes no difference. So these are one module's names. */
function stemOf(name: string): string {
  const [, owner, own] = /^gopkg\.in\/(?:([^/]+)\/)?([^/]+)\.v\d+$/.exec(name) ?? [];
  const stem = own ? `github.com/${owner ?? `go-${own}`}/${own}` : name.replace(/\/v[1-9]\d*$/, '');
  return stem.startsWith('github.com/') ? stem.toLowerCase() : stem;
}

/** A module that moves to another host mostly does so with its next major version, and keeps the end of its name. */
function lineageOf(name: string, side: 'old' | 'new'): string | null {
  const major = Number(/[/.]v(\d+)$/.exec(name)?.[1] ?? 1);
  if (side === 'new' && major < 2) return null;
  return `${stemOf(name).split('/').at(-1)} ${side === 'old' ? Math.max(major, 1) + 1 : major}`;
}

export const goModules: Ecosystem = {
  id: 'go',
  title: 'Go',
  recognise(archive) {
    if (archive.format === 'folder') {
      const manifest = findEntry(archive, 'go.mod');
      if (!manifest || findEntry(archive, 'package.json') || findEntry(archive, 'pyproject.toml')) return null;
      return {
        name: /^module\s+"?([^\s"]+)/m.exec(manifestText(manifest))?.[1] ?? null,
        version: null,
        place: (name) => name,
      };
    }
    // A module's zip keeps everything under `module/path@version/`.
    const [root, name, version] = /^([^@]+)@(v\d+\.\d+\.\d[^/]*)\//.exec(archive.entries[0]?.path ?? '') ?? [];
    if (!root || archive.format !== 'zip' || !archive.entries.every(({ path }) => path.startsWith(root))) return null;
    return { name: name!, version: version!, place: withoutRoot(root) };
  },
  ...SEMVER,
  registry: async () => (await import('./registry')).goRegistry,
  manifest: async (entries) => (await import('./manifest')).goManifest(entries),
  sourceRules: async () => (await import('./source')).goSource,
  manifestName: /^go\.(?:mod|sum)$/,
  runtime: { name: 'Go', field: 'Go version', ofProject: [{ file: 'go.mod', pattern: /^go[ \t]+(\S+)/m }] },
  project: {
    lockFormats: async () => (await import('./lockfiles')).goLockFormats,
    installFiles: async () => (await import('./install-files')).goInstallFiles,
    lockfileName: /^go\.mod$/,
    looksLocked: (path, start) => path.endsWith('.mod') && /^module \S+$/m.test(start),
    stemOf,
    lineageOf,
    withParts: /\.mod$/,
  },
};
