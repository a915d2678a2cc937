import { summariesOf } from '../../core/comparison';
import { title } from '../../model/wording';
import { type Document, listOf, sentence } from '../document';
import { maskedDocument } from '../masking';
import { sourceLines } from '../source-text';
import { totalsSentence } from '../stat';
import { advisoriesSection } from './advisories';
import { apiSection } from './api';
import { binariesSection, manifestSection, releaseNotesSection } from './contents';
import { changesSection, filesSection } from './files';
import { checkedSection, findingsSection, remarksSection } from './findings';
import { accountingSection, repeatsSection, restSection, runningSection } from './lines';
import { projectSection } from './project';
import { reviewSection } from './review';
import { wrappedSection } from './wrapped';
import type { DocumentRequest, SectionBuilder } from './section';

export const openingSection: SectionBuilder = ({ pairs, summary }) =>
  pairs.length > 0 ? { title: 'Overview', blocks: [sentence(summary.join(' '))] } : null;

export const sourceSection: SectionBuilder = ({ source }) =>
  source ? { title: 'Repository', blocks: listOf(sourceLines(source)) } : null;

const SECTIONS: readonly SectionBuilder[] = [
  openingSection,
  reviewSection,
  findingsSection,
  advisoriesSection,
  sourceSection,
  projectSection,
  apiSection,
  releaseNotesSection,
  wrappedSection,
  runningSection,
  binariesSection,
  manifestSection,
  restSection,
  repeatsSection,
  accountingSection,
  checkedSection,
  remarksSection,
  filesSection,
  changesSection,
];

export function documentOf(
  request: DocumentRequest,
  sections = SECTIONS.map((build) => build(request)),
): Promise<Document> {
  const document = {
    title: title(summariesOf(request.comparison)),
    lead: totalsSentence(request.comparison, request.pairs),
    sections: sections.filter((section) => section !== null),
  };
  return maskedDocument(document, request);
}
