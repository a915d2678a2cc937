import { satisfies } from '@renovatebot/pep440';
import type { Registry, Variants } from '../registry';
import { normaliseName } from './names';

const kind = (variant: string) => (variant.endsWith('.whl') ? 'wheel' : variant.endsWith('.egg') ? 'egg' : 'sdist');

/** A build number may stand before the three tags. */
function tagsOf(variant: string) {
  const [python = '', abi = '', platform = ''] = variant
    .replace(/\.whl$/, '')
    .split('-')
    .slice(-3);
  const system = /^[a-z]+/.exec(platform)?.[0];
  const machine = platform.endsWith('x86_64') ? 'x86_64' : platform.split('_').at(-1);
  return { python, abi, platform, system, machine, minor: Number(/^\D+3(\d+)/.exec(python)?.[1] ?? 0) };
}

/** Another system or processor changes far more of a wheel than another Python does. */
function distance(a: string, b: string): number {
  if (kind(a) !== kind(b)) return 1000;
  if (kind(a) !== 'wheel') return Number(kind(a) === 'egg' && a !== b);
  const [x, y] = [tagsOf(a), tagsOf(b)];
  // A dotted tag is a set, so `py2.py3` and `py3` fit the same installer.
  const differs = (key: keyof typeof x, weight: number) => {
    const tags = new Set(String(x[key]).split('.'));
    return String(y[key])
      .split('.')
      .some((tag) => tags.has(tag))
      ? 0
      : weight;
  };
  const python = differs('python', 2 + Math.min(10, Math.abs(x.minor - y.minor)));
  const interpreter = x.python.slice(0, 2) === y.python.slice(0, 2) ? 0 : 20;
  const threading = x.abi.endsWith('t') === y.abi.endsWith('t') ? 0 : 15;
  return (
    differs('system', 200) +
    differs('machine', 100) +
    interpreter +
    threading +
    python +
    differs('abi', 1) +
    differs('platform', 1)
  );
}

/** The same on every machine, so that one command gives one answer: pure wheels, then Linux x86-64, newest CPython. */
function rank(variant: string): number {
  if (kind(variant) !== 'wheel') return kind(variant) === 'egg' ? 3000 : variant.endsWith('.tar.gz') ? 2000 : 2001;
  const { python, abi, system, machine, minor } = tagsOf(variant);
  if (system === 'any') return python.includes('py3') ? 0 : 1;
  const isUsual = /^(?:cp|py)3/.test(python) && !abi.endsWith('t');
  return 100 - minor + (system === 'manylinux' ? 0 : 400) + (machine === 'x86_64' ? 0 : 200) + (isUsual ? 0 : 100);
}

/** A system and a processor, whatever release of the system the tag names. */
function platforms(variant: string): string[] {
  if (kind(variant) !== 'wheel') return [];
  return tagsOf(variant)
    .platform.split('.')
    .flatMap((tag) => {
      const system = /^[a-z]+/.exec(tag)?.[0];
      if (system === 'any') return system;
      if (tag.endsWith('universal2')) return [`${system} x86_64`, `${system} arm64`];
      return `${system} ${/(?:x86_64|amd64|intel)$/.test(tag) ? 'x86_64' : tag === 'win32' ? 'x86' : tag.split('_').at(-1)}`;
    });
}

function ofLocal(fileName: string): string {
  if (!fileName.endsWith('.whl')) return 'sdist';
  // A browser saves a second download as `name (1).whl`.
  return /-([a-z]{2}[\w.]*-\w+-[\w.]+)(?: ?\(\d+\))?\.whl$/.exec(fileName)?.[1]?.concat('.whl') ?? 'py3-none-any.whl';
}

export const pypiVariants: Variants = { kind, platforms, distance, rank, ofLocal };

/** Without the marker, comment or hashes that follow it in a requirements file. */
const bare = (requirement: string) => requirement.replace(/[;#\\].*|\s--.*|[()]/gs, '').trim();

export const pypiRegistry: Registry = {
  prefix: 'pypi',
  installCommand: /^(?:\$ )?(?:pip3?|uv|uv pip|poetry) (?:install|add|i) (?:-\S+ )*/,
  purlType: 'pypi',
  namespaceSeparator: '/',
  readRequirement(text) {
    const [, name, range] = /^([\w.-]+)\s*(?:\[[^\]]*\]\s*)?((?:[=~!]=|[<>]).+)$/.exec(bare(text)) ?? [];
    return name && range ? { name, version: /[*,]/.test(range) ? range : range.replace(/^===?\s*/, '') } : null;
  },
  normalise: normaliseName,
  satisfies(version, range) {
    // To pip, 2.5.1+cpu is a build of 2.5.1.
    const specifiers = bare(range).replace(/^(?=\d[\w.!]*$)/, '==');
    return specifiers === '' || specifiers === '*' || satisfies(version, specifiers, { prereleases: true });
  },
  isPublic: async ({ host }) => host === (await import('./setup')).PUBLIC_PYPI.host,
  setUp: async (...args) => (await import('./setup')).pypiSetup(...args),
  list: async (...args) => (await import('./simple')).listProject(...args),
  variants: pypiVariants,
};
