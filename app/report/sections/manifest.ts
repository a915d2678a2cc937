import { insightsOf } from '../../engine/insights';
import { type Block, listOf, tableOf } from '../document';
import type { SectionBuilder } from './section';

const range = (text: string | null) => (text === null ? 'absent' : text === '' ? 'any' : { code: text });

export const manifestSection: SectionBuilder = async ({ comparison }) => {
  const { manifest, dependencies, changelog } = await insightsOf(comparison);
  const blocks: Block[] = [
    ...listOf(manifest.filter((fact) => fact.changed).map((fact) => [{ strong: fact.field }, ': ', fact.text])),
    ...tableOf(
      ['Dependency', 'Scope', 'Old', 'New'],
      dependencies.map((each) => [{ code: each.name }, each.scope, range(each.old), range(each.new)]),
    ),
  ];
  if (changelog) blocks.push({ kind: 'heading', text: 'Changelog' }, { kind: 'code', text: changelog.text });
  return blocks.length > 0 ? { title: 'Manifest and dependencies', blocks } : null;
};
