import { bundleRemarks, bundledVersions } from '../../model/bundles';
import type { ManifestFact } from '../../model/insights';
import { plural } from '../../model/wording';
import { type Block, listOf, sentence, tableOf } from '../document';
import type { SectionBuilder } from './section';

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
