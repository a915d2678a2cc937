// The reasons for which a row needs a decision, in words.
import { advisoryText } from './advisories';
import { type Attention, attentionOf, introducedAdvisories, standingFindings, unendedChecks } from './attention';
import { checkText } from './checks';
import { impactSentence } from './project';
import type { Upgrade } from './upgrades';

const SENTENCES: Record<Attention, (row: Upgrade) => string[]> = {
  finding: (row) => standingFindings(row).map(({ message }) => message),
  advisory: (row) => introducedAdvisories(row).map(advisoryText),
  breaks: ({ project }) => [impactSentence(project!)],
  check: (row) => (row.error === null ? unendedChecks(row).map(checkText) : [`It could not be compared: ${row.error}`]),
  'new-dependency': () => ['It is a new direct dependency.'],
  major: () => ['It is a major step of a direct dependency.'],
};

export const reasonsOf = (row: Upgrade, wanted = attentionOf(row)): string[] =>
  wanted.flatMap((reason) => SENTENCES[reason](row));
