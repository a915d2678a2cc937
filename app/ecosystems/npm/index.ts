import { posix } from 'node:path';
import minVersion from 'semver/ranges/min-version.js';
import validRange from 'semver/ranges/valid.js';
import type { Ecosystem } from '../ecosystem';
import { escapeRegExp, tableIn } from '../manifest';
import { CARET_SEMVER } from '../versions';
import { disagreements } from './disagreements';
import { npmLayout } from './layout';

/** A manifest names every dependency. Only its other fields, such as the words of its scripts, use one. */
function usingText(path: string, text: string): string {
  if (posix.basename(path) !== 'package.json') return text;
  const fields = Object.entries(tableIn(JSON.parse(text.trim())));
  const others = fields.filter(([key]) => !/dependencies|overrides|resolutions|keywords/i.test(key));
  return JSON.stringify(others).replaceAll(' ', '"');
}

export const npm: Ecosystem = {
  id: 'npm',
  title: 'npm',
  recognise: npmLayout,
  ...CARET_SEMVER,
  registry: async () => (await import('./registry')).npmRegistry,
  manifest: async (entries) => (await import('./manifest')).npmManifest(entries),
  sourceRules: async () => (await import('./source')).npmSource,
  archiveName: /\.tgz$/i,
  manifestName: /^(?:(?:package|package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|.*\.gyp)$/,
  isForNode: true,
  runtime: {
    name: 'Node',
    field: 'engines',
    part: 'node',
    ofProject: [{ file: 'package.json', pattern: /"engines"\s*:\s*\{[^{}]*?"node"\s*:\s*"([^"]*)"/ }],
    lowest: (range) => (validRange(range, true) ? minVersion(range, true)?.version : undefined),
  },
  disagreements,
  project: {
    lockFormats: async () => (await import('./lockfiles')).npmLockFormats,
    installFiles: async () => (await import('./install-files')).npmInstallFiles,
    lockfileName: /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/,
    looksLocked: (_, start) =>
      /^(?:[ \t{]*"?lockfileVersion"?:|.{0,200}"lockfileVersion" ?:|# yarn lockfile v1|__metadata:)/m.test(start),
    configuration: ['.npmrc', '.yarnrc', '.yarnrc.yml', 'pnpm-workspace.yaml', 'bunfig.toml'],
    landmarks: ['package.json', 'bun.lock', 'pnpm-lock.yaml'],
    hasOneLockfile: true,
    isPlatformBuild: (name) =>
      /[-/](?:darwin|linux(?:musl)?|win32|windows|android|(?:free|net|open)bsd|sunos|aix|openharmony|wasm32)(?:-[\w-]+)?$/.test(
        name,
      ),
    hasOneFileForVersion: true,
    // Code in Node can name a package that it does not declare, but not where it declares another copy.
    hidesIndirect: (name, tablesLike) =>
      tablesLike(/(?:^|\/)package\.json$/).some(({ dependencies, devDependencies }) =>
        Object.hasOwn({ ...tableIn(dependencies), ...tableIn(devDependencies) }, name),
      ),
    users: {
      files: /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|html|s?css|less|json|ya?ml)$|rc$/,
      patternOf: (name) =>
        name.startsWith('@types/')
          ? null
          : new RegExp(`(?:["'\`~]|node_modules/|: )${escapeRegExp(name)}["'\`/?\\r\\n]`),
      usingText,
    },
  },
};
