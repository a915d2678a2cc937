import { bundleRemarks, bundledVersions } from '../../model/bundles';
import { type Block, listOf, sentence, tableOf } from '../document';
import type { SectionBuilder } from './section';

const range = (text: string | null) => (text === null ? 'absent' : text === '' ? 'any' : { code: text });

export const manifestSection: SectionBuilder = ({ manifest, dependencies, bundled, releaseNotes, changelog }) => {
  const upgraded = bundled.filter(({ changed }) => changed);
  const blocks: Block[] = [
    ...listOf(manifest.filter((fact) => fact.changed).map((fact) => [{ strong: fact.field }, ': ', fact.text])),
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
