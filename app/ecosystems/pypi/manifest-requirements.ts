import { type Dependency, type ManifestLine, escapeRegExp } from '../manifest';

/** All up to the markers. */
const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:(\[[^\]]*\])\s*)?(@\s*\S+|[^;]*)\s*;?/;
const EXTRA = /(?:\band\s+)?\bextra\s*==\s*["']([^"']+)["'](?:\s+and\b)?/;

/** Well-known distributions whose modules have quite another name. */
const MODULE_NAMES: Record<string, string> = {
  beautifulsoup4: 'bs4',
  pillow: 'PIL',
  protobuf: 'google',
  'scikit-learn': 'sklearn',
  'scikit-image': 'skimage',
  'opencv-python': 'cv2',
  setuptools: 'pkg_resources',
  grpcio: 'grpc',
  attrs: 'attr',
  dnspython: 'dns',
  gitpython: 'git',
  pycryptodome: 'Crypto',
  pywin32: 'win32',
  tzdata: 'zoneinfo',
};

const normalise = (name: string) => name.toLowerCase().replace(/[-_.]+/g, '-');

/** A PEP 508 requirement, in a form that does not depend on how a build tool spelt it. */
export function parseRequirement(requirement: string, scope: string, place: ManifestLine): Dependency[] {
  const [head = '', name, extras = '', specifier = ''] = REQUIREMENT.exec(requirement) ?? [];
  if (name === undefined) return [];
  const markers = requirement.slice(head.length).replace(/\s+/g, ' ');
  const remote = specifier.startsWith('@');
  const versions = remote
    ? specifier.replace(/^@\s*|;$/g, '')
    : specifier
        .replace(/[\s()]/g, '')
        .split(',')
        .toSorted()
        .toReversed()
        .join(',');
  const extra = EXTRA.exec(markers)?.[1];
  const condition = markers
    .replace(EXTRA, '')
    .replaceAll("'", '"')
    .replace(/ ?([<>=!~]=?) ?/g, ' $1 ')
    .trim()
    .replace(/^\(([^()]*)\)$/, '$1');
  const range = `${extras.replace(/\s/g, '')}${versions || (extras ? '' : '*')}${condition && `; ${condition}`}`;
  return [{ name: normalise(name), scope: extra ? `extra:${normalise(extra)}` : scope, range, remote, ...place }];
}

/** What a distribution's modules may be called. */
export function moduleNamesOf(name: string): string[] {
  const words = name.split('-').flatMap((word) => [word, word.replace(/^py|py$|(?<!\d)\d+$/g, '')]);
  return [name.replaceAll('-', '_'), name.replaceAll('-', ''), MODULE_NAMES[name] ?? '', ...words].filter(
    (word) => word.length > 2 && word !== 'python',
  );
}

/** A distribution's name only hints at its modules, so any word of it in an import counts. */
export function usagePattern({ name, scope }: Pick<Dependency, 'name' | 'scope'>): RegExp | null {
  if (scope !== 'runtime' || /^types-|-stubs$/.test(name)) return null;
  const names = moduleNamesOf(name);
  const whole = escapeRegExp(name).replaceAll('-', '[-_]');
  return new RegExp(
    `^[ \\t]*(?:import|from)\\s[^\\n#]{0,200}?\\b(?:${[whole, ...names].join('|')})|["']${whole}["'.]`,
    'im',
  );
}
