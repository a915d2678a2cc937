import type { Entry } from '../../archive/entry';
import { manifestText } from '../roots';
import { type PackedFile, type Packing, type SourceRules, UNCHECKED, packedUnless, unnamedIn } from '../source-rules';
import { BUILT_MANIFEST } from './layout';
import { entryPointsField } from './manifest';
import { parseRecord, rowAgrees } from './manifest-record';
import { parseRequirement } from './manifest-requirements';
import { parseMetadata } from './metadata';

const IN_INFO_FOLDER = /^(?:[^/]+\.dist-info|(?:[^/]+\/)*[^/]+\.egg-info)\/([^/]+)$/;
const LISTS =
  /^(?:WHEEL|(?:SOURCES|top_level|namespace_packages|dependency_links)\.txt|(?:not-)?zip-safe|DESCRIPTION\.rst|metadata\.json)$/;
const SOURCE_LABELS = /^(?:source|source ?code|repository|code|git\w*)$/i;

const spelt = (name: string) => name.toLowerCase().replace(/[-_.]+/g, '-');
const metadataOf = (entries: Map<string, Entry>) =>
  [...entries.values()].find(({ path }) => BUILT_MANIFEST.test(path)) ?? entries.get('PKG-INFO');

function checkRequirements(lines: string[], { manifests }: Packing): PackedFile {
  const required = lines.flatMap((line) => parseRequirement(line, '', { path: null, line: null }));
  const claims = required.flatMap(({ name, remote, range }) => (remote ? [name, range.split(';')[0]!] : name));
  return packedUnless(unnamedIn(manifests, claims), "The repository's manifests name each of its dependencies.");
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
    return { address: labelled(SOURCE_LABELS) ?? labelled(/^home/i) ?? headers.get('home-page')?.[0] ?? null };
  },
  manifestPaths: /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|requirements(?:\/[^/]+|[^/]*)\.(?:txt|in))$/,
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
      return checkRequirements(parseMetadata(manifestText(entry)).get('requires-dist') ?? [], packing);
    if (name === 'requires.txt') return checkRequirements(manifestText(entry).split('\n'), packing);
    if (name === 'RECORD') return checkRecord(entry, packing);
    if (name === 'entry_points.txt') {
      const claims = [...entryPointsField(entry).parts].flatMap(([key, target]) => [key.split(': ').at(-1)!, target]);
      return packedUnless(unnamedIn(packing.manifests, claims), "The repository's manifests name each entry point.");
    }
    return LISTS.test(name ?? '') ? UNCHECKED : null;
  },
};
