import type { Result } from '../../checks/result';
import type { Place } from '../../model/insights';
import type { Review } from '../../model/review';
import type { Section, Text } from '../document';

export interface DocumentRequest extends Result {
  review: Review | undefined;
  /** True where size is no concern, so that every changed line can be shown. */
  complete: boolean;
  /** A checker's own words, which can quote the project, are only for a terminal. */
  isTerminal?: boolean | undefined;
}

/** Null leaves the section out. */
export type SectionBuilder = (request: DocumentRequest) => Section | null;

export function placeText({ side, path, line }: Place): Text {
  if (path === null) return `the ${side} archive`;
  return [{ code: line === null ? path : `${path}:${line}` }, side === 'old' ? ' (old)' : ''];
}
