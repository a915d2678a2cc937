import type { SourceOfComparison } from '../../model/repository';
import { type Review, lineLabel, progressText } from '../../model/review';
import { visible, visibleNote } from '../../model/wording';
import { type Block, sentence } from '../document';
import { sourceLines } from '../source-text';
import type { SectionBuilder } from './section';

/** The day on the reviewer's own calendar, as `2026-03-01`. */
function localDay(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function standingOf({ verdict, ...counts }: Review): [decision: string, rest: string] {
  const progress = `Files: ${progressText(counts)}.`;
  if (!verdict) return ['No verdict', ` yet. ${progress}`];
  return [verdict.decision === 'approved' ? 'Approved' : 'Rejected', ` on ${localDay(verdict.at)}. ${progress}`];
}

const linesOf = (text: string) => (text.trim() === '' ? [] : text.trimEnd().split('\n'));
const reasonOf = ({ verdict, reason }: Review) => verdict?.note ?? reason ?? '';
const quoted = (text: string): Block[] => (text.trim() === '' ? [] : [{ kind: 'quote', text: text.trimEnd() }]);

export const reviewSection: SectionBuilder = ({ review }) => {
  if (!review) return null;
  const [decision, rest] = standingOf(review);
  const notes = review.notes.flatMap((note): Block[] => [
    { kind: 'heading', text: [{ code: note.path }, `, ${lineLabel(note)}`] },
    ...quoted(note.text),
  ]);
  return {
    title: 'Review',
    blocks: [sentence({ strong: decision }, rest), ...quoted(reasonOf(review)), ...notes],
  };
};

/** The review and the repository check as comment lines for the top of a patch, where git skips them. */
export function patchPreamble(review: Review, source?: SourceOfComparison): string {
  const lines = [
    standingOf(review).join(''),
    ...linesOf(reasonOf(review)),
    ...review.notes.flatMap((note) => [
      `${visible(note.path)}, ${lineLabel(note)}:`,
      ...linesOf(note.text).map((line) => `  ${line}`),
    ]),
    ...(source ? sourceLines(source).map(visible) : []),
  ];
  return `${lines.map((line) => `${`# ${visibleNote(line)}`.trimEnd()}\n`).join('')}\n`;
}
