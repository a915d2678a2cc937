import type { Ecosystem } from '../ecosystem';
import { PEP_440 } from '../versions';
import { pypiLayout } from './layout';
import { usagePattern } from './manifest-requirements';

const REQUIREMENTS_FILE = /\.(?:txt|pip|frozen)$/;
/** A line that one of the formats has near its start. */
const MARK = /^(?:.{0,200}"pipfile-spec" ?:|\[\[(?:package|distribution)\]\]|lock[-_]version = )/m;
const REQUIREMENT = /^(?:[\w.-]+(?:\[[^\]]*\])? ?(?:===? ?v?\d|@ ?[a-z+]+:)|-[rceif] ?\S|--[a-z-]+(?:[ =]|$))/;

function looksLocked(path: string, text: string): boolean {
  if (MARK.test(text)) return true;
  if (!/\.(?:txt|pip|frozen|lock)$/i.test(path)) return false;
  const lines = text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => /^[^#]/.test(line));
  const pinned = lines.filter((line) => REQUIREMENT.test(line));
  if (/requirements|constraints/i.test(path)) return pinned.length > 0;
  // A list of another program's options has no pin, and a text that quotes a pin is mostly other lines.
  return pinned.some((line) => /^(?:\w|--(?:extra-)?index-url)/.test(line)) && pinned.length * 2 > lines.length;
}

function lowestPython(specifiers: string): string | undefined {
  const bounds = Array.from(specifiers.matchAll(/(?:>=?|~=|==)\s*(\d+(?:\.\d+)*)/g), ([, version]) => version!);
  return bounds.toSorted(PEP_440.compareVersions).at(-1);
}

export const pypi: Ecosystem = {
  id: 'pypi',
  title: 'PyPI',
  recognise: pypiLayout,
  ...PEP_440,
  registry: async () => (await import('./registry')).pypiRegistry,
  manifest: async (entries) => (await import('./manifest')).pypiManifest(entries),
  sourceRules: async () => (await import('./source')).pypiSource,
  manifestName:
    /^(?:METADATA|PKG-INFO|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|(?:requirements.*|requires|entry_points)\.txt|.*\.pth)$/,
  runtime: {
    name: 'Python',
    field: 'Requires-Python',
    lowest: lowestPython,
    ofProject: [{ file: 'pyproject.toml', pattern: /^requires-python ?= ?["']([^"']*)/m }],
  },
  project: {
    lockFormats: async () => (await import('./lockfiles')).pypiLockFormats,
    installFiles: async () => (await import('./install-files')).pypiInstallFiles,
    lockfileName:
      /^(?:(?:uv|poetry|pdm|Pipfile)\.lock|pylock(?:\.[^.]+)?\.toml|(?:[\w.]+[-_])?requirements(?:[-_.][\w.-]+)?\.txt)$/,
    looksLocked,
    configuration: ['pyproject.toml', 'uv.toml', 'poetry.toml', 'Pipfile'],
    withParts: REQUIREMENTS_FILE,
    servesAll: REQUIREMENTS_FILE,
    users: { files: /\.(?:pyi?|ipynb)$/, patternOf: (name) => usagePattern({ name, scope: 'runtime' }) },
  },
};
