import type { Entry } from '../../core/archive/entry';
import { manifestText } from '../roots';
import { type PackedFile, type Packing, type SourceRules, UNCHECKED, packedUnless } from '../source-rules';
import { type Requirement, declarationsIn, entryPointText, requirementsIn } from './declarations';
import { BUILT_MANIFEST, parseMetadata } from './layout';
import { entryPointsField } from './manifest';
import { parseRecord, rowAgrees } from './manifest-record';

const IN_INFO_FOLDER = /^(?:[^/]+\.dist-info|(?:[^/]+\/)*[^/]+\.egg-info)\/([^/]+)$/;
const LISTS =
  /^(?:WHEEL|(?:SOURCES|top_level|namespace_packages|dependency_links)\.txt|(?:not-)?zip-safe|DESCRIPTION\.rst|metadata\.json)$/;
const SOURCE_LABELS = /^(?:source|source ?code|repository|code|git\w*)$/i;

const spelt = (name: string) => name.toLowerCase().replace(/[-_.]+/g, '-');
const metadataOf = (entries: Map<string, Entry>) =>
  [...entries.values()].find(({ path }) => BUILT_MANIFEST.test(path)) ?? entries.get('PKG-INFO');

function fits(packed: Requirement, declared: Requirement): boolean {
  const isAddress = packed.asks?.includes('://');
  const agrees = (key: keyof Requirement) =>
    declared[key] === null || packed[key] === null || declared[key] === packed[key];
  return (
    agrees('name') &&
    agrees('isOptional') &&
    agrees('hasMarker') &&
    (isAddress ? packed.asks === declared.asks : agrees('asks'))
  );
}

/** Only a wheel's metadata must list every requirement. */
function checkRequirements(packed: Requirement[], { manifests }: Packing, isWhole = false): PackedFile {
  const { requirements, isComplete } = declarationsIn(manifests);
  const lost = requirements.filter(
    (each) => isWhole && isComplete && each.isOptional === false && !packed.some(({ name }) => name === each.name),
  );
  const strangers = packed.filter((each) => !requirements.some((declared) => fits(each, declared)));
  return packedUnless(
    [...new Set([...strangers.map(({ name }) => name), ...lost.map(({ name }) => `the lack of ${name}`)])],
    'Its dependencies are those that the repository declares.',
  );
}

function checkRecord(record: Entry, { entries }: Packing): PackedFile {
  const rows = new Map(parseRecord(manifestText(record)).map((row) => [row.path, row]));
  const agrees = (entry: Entry) =>
    entry === record || (rows.has(entry.path) && rowAgrees(rows.get(entry.path)!, entry));
  const odd = [...entries.values()].find((entry) => !agrees(entry))?.path;
  const missing = [...rows.keys()].find((path) => !path.endsWith('/') && !entries.has(path));
  const path = odd ?? missing;
  return path
    ? { fault: `It disagrees with the wheel about ${path}.` }
    : { checked: 'Its hashes are those of the files.' };
}

/** setuptools drops the comments of setup.cfg, lays it out afresh, and adds a section of its own. */
function checkSetupConfig(entry: Entry, { counterpart }: Packing): PackedFile | null {
  const wordsOf = (text: string) =>
    text
      .split('\n')
      .filter((line) => !/^\s*(?:[#;]|\[egg_info\]|tag_(?:build|date|svn_revision)\b)/.test(line))
      .flatMap((line) => line.match(/[^\s=:]+/g) ?? [])
      .join(' ');
  const isSame = wordsOf(manifestText(entry)) === wordsOf(counterpart);
  return isSame ? { checked: "Its settings are the repository's." } : null;
}

export const pypiSource: SourceRules = {
  claims({ entries }) {
    const headers = parseMetadata(manifestText(metadataOf(entries)));
    const links = (headers.get('project-url') ?? []).map((line) => line.split(',', 2).map((part) => part.trim()));
    const labelled = (label: RegExp) => links.find(([name]) => label.test(name!))?.[1];
    return {
      address: labelled(SOURCE_LABELS) ?? labelled(/^home/i) ?? headers.get('home-page')?.[0] ?? null,
      changelog: /^https?:\/\/\S+$/.exec(labelled(/change|release|news|history|what/i) ?? '')?.[0],
    };
  },
  manifestPaths: /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|requirements(?:(?:\/[^/]+){1,2}|[^/]*)\.(?:txt|in))$/,
  declares: (text, name) =>
    [...text.matchAll(/\bname\s*=\s*["']?([\w.-]+)/g)].some(([, each]) => spelt(each!) === spelt(name)),
  isRearranged: ({ entries }) => BUILT_MANIFEST.test(metadataOf(entries)?.path ?? ''),
  sourcePathOf: (path) =>
    /^[^/]+\.(?:dist-info\/(?:licenses\/|license_files\/)?|data\/(?:purelib|platlib|scripts|data)\/)(.+)/.exec(
      path,
    )?.[1],
  checkPacked(entry, packing) {
    const name = entry.path === 'PKG-INFO' ? entry.path : IN_INFO_FOLDER.exec(entry.path)?.[1];
    if (entry.path === 'setup.cfg' && packing.entries.has('PKG-INFO')) return checkSetupConfig(entry, packing);
    if (name === 'METADATA' || name === 'PKG-INFO')
      return checkRequirements(
        requirementsIn(parseMetadata(manifestText(entry)).get('requires-dist') ?? []),
        packing,
        name === 'METADATA',
      );
    if (name === 'requires.txt')
      return checkRequirements(
        requirementsIn(manifestText(entry).split('\n'), { isOptional: null, hasMarker: null }),
        packing,
      );
    if (name === 'RECORD') return checkRecord(entry, packing);
    if (name === 'entry_points.txt') {
      const { entryPoints } = declarationsIn(packing.manifests);
      const points = [...entryPointsField(entry).parts].map(([key, target]) =>
        entryPointText(key.split(': ').at(-1)!, target),
      );
      return packedUnless(
        points.filter((point) => !entryPoints.has(point)),
        "The repository's manifests name each entry point.",
      );
    }
    return LISTS.test(name ?? '') ? UNCHECKED : null;
  },
};
