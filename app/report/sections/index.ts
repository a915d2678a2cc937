import { summariesOf } from '../../engine/comparison';
import { title } from '../../model/wording';
import type { Document } from '../document';
import { totalsSentence } from '../stat';
import { apiSection } from './api';
import { binariesSection, releaseNotesSection } from './contents';
import { changesSection, filesSection } from './files';
import { findingsSection } from './findings';
import { foldsSection, repeatsSection, toReadSection } from './folds';
import { manifestSection } from './manifest';
import { remarksSection } from './remarks';
import { reviewSection } from './review';
import type { DocumentRequest, SectionBuilder } from './section';

const SECTIONS: readonly SectionBuilder[] = [
  foldsSection,
  reviewSection,
  findingsSection,
  apiSection,
  releaseNotesSection,
  manifestSection,
  binariesSection,
  toReadSection,
  repeatsSection,
  remarksSection,
  filesSection,
  changesSection,
];

export async function documentOf(request: DocumentRequest): Promise<Document> {
  const sections = await Promise.all(SECTIONS.map(async (build) => build(request)));
  return {
    title: title(summariesOf(request.comparison)),
    lead: totalsSentence(request.comparison, request.pairs),
    sections: sections.filter((section) => section !== null),
  };
}
