import { buildsText, wrappedText } from '../../model/wrapped';
import { type Block, type Text, listOf, sentence } from '../document';
import type { SectionBuilder } from './section';

const LISTED_FINDINGS = 5;

export const wrappedSection: SectionBuilder = ({ wrapped }) => {
  if (!wrapped?.length) return null;
  const blocks = wrapped.flatMap((each): Block[] => [
    sentence(
      { code: `${each.name} ${each.old} → ${each.new}` },
      `${each.otherBuilds > 0 ? `, ${buildsText(each)}` : ''}: ${wrappedText(each)}.`,
    ),
    ...listOf([
      ...each.summary.slice(0, 1),
      ...each.breaks.map((text): Text => ['breaking: ', { code: text }]),
      ...each.findings.slice(0, LISTED_FINDINGS).map(({ level, message }) => `${level}: ${message}`),
    ]),
  ]);
  return { title: 'Pinned packages', blocks };
};
