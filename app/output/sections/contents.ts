import { type BinaryChange, binaryFacts, binarySentence } from '../../model/binaries';
import { bundleRemarks, bundledVersions } from '../../model/bundles';
import type { ManifestFact } from '../../model/insights';
import { type ReleaseNote, noteGroups, notesSource } from '../../model/release-notes';
import { formatBytes, formatCount, plural } from '../../model/wording';
import { type Block, type Phrase, listOf, sentence, tableOf } from '../document';
import type { SectionBuilder } from './section';

const LISTED_NAMES = 12;
const LISTED_BINARIES = 30;

function notePhrases({ label, blocks }: ReleaseNote & { label: string | null }): Phrase[] {
  const words = blocks.flatMap(({ spans }, index): Phrase[] => [
    ...(index > 0 ? [' · '] : []),
    ...spans.map(({ text, code }) => (code ? { code: text } : text)),
  ]);
  return label ? [{ strong: label }, ': ', ...words] : words;
}

export const releaseNotesSection: SectionBuilder = ({ releaseNotes, upgradeGuides }) => {
  const guides = upgradeGuides.map(({ path }) => sentence('It ships a guide to this upgrade: ', { code: path! }));
  if (!releaseNotes) return guides.length > 0 ? { title: 'Release notes', blocks: guides } : null;
  const blocks: Block[] = [
    ...guides,
    sentence(notesSource(releaseNotes)),
    ...noteGroups(releaseNotes).flatMap(({ title, notes }): Block[] => [
      { kind: 'heading', text: title },
      ...listOf(notes.map(notePhrases)),
    ]),
  ];
  if (releaseNotes.omitted > 0) blocks.push(sentence(`The file has ${plural(releaseNotes.omitted, 'more note')}.`));
  return { title: 'Release notes', blocks };
};

function binaryBlocks(binary: BinaryChange): Block[] {
  const facts = binaryFacts(binary, LISTED_NAMES).map(({ label, items, more }): Phrase[] => [
    { strong: label },
    ...items.flatMap((item, index) => [index === 0 ? ': ' : ', ', { code: item }]),
    more > 0 ? ` and ${formatCount(more)} more` : '',
  ]);
  return [sentence({ code: binary.path }, `: ${binarySentence(binary)}`), ...listOf(facts)];
}

export const binariesSection: SectionBuilder = ({ pairs, ...result }) => {
  const paths = new Set(pairs.map(({ path }) => path));
  const binaries = result.binaries.filter(({ path }) => paths.has(path));
  const minified = result.minified.filter(({ path }) => paths.has(path));
  const rest = binaries.length - LISTED_BINARIES;
  const blocks = [
    ...binaries.slice(0, LISTED_BINARIES).flatMap(binaryBlocks),
    ...(rest > 0 ? [sentence(`The JSON report has ${plural(rest, 'more binary', 'more binaries')}.`)] : []),
    ...tableOf(
      ['Minified file', 'Size of its added lines'],
      minified.map(({ path, addedBytes }) => [{ code: path }, formatBytes(addedBytes)]),
    ),
  ];
  return blocks.length > 0 ? { title: 'Binary and minified files', blocks } : null;
};

const range = (text: string | null) => (text === null ? 'absent' : text === '' ? 'any' : { code: text });

function diffBlocks({ field, path, diff }: ManifestFact): Block[] {
  if (!diff) return [];
  const rest = diff.more > 0 ? [{ sign: '@' as const, text: `and ${plural(diff.more, 'more changed line')}` }] : [];
  return [sentence({ strong: field }), { kind: 'diff', path: path ?? '', lines: [...diff.lines, ...rest] }];
}

export const manifestSection: SectionBuilder = ({ manifest, dependencies, bundled, releaseNotes, changelog }) => {
  const upgraded = bundled.filter(({ changed }) => changed);
  const blocks: Block[] = [
    ...listOf(
      manifest.filter((fact) => fact.changed && !fact.diff).map((fact) => [{ strong: fact.field }, ': ', fact.text]),
    ),
    ...manifest.flatMap(diffBlocks),
    ...tableOf(
      ['Dependency', 'Scope', 'Old', 'New'],
      dependencies.map((each) => [{ code: each.name }, each.scope, range(each.old), range(each.new)]),
    ),
    ...tableOf(
      ['Bundled library', 'Old', 'New'],
      upgraded.map((each) => [{ code: each.name }, bundledVersions(each.old), bundledVersions(each.new)]),
    ),
    ...bundleRemarks(bundled).map((remark) => sentence(remark)),
  ];
  if (changelog && !releaseNotes)
    blocks.push({ kind: 'heading', text: 'Changelog' }, { kind: 'code', text: changelog.text });
  return blocks.length > 0 ? { title: 'Dependencies and manifest', blocks } : null;
};
