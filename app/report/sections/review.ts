import { type Review, lineLabel } from '../../model/review';
import { formatCount, plural, visible } from '../../model/wording';
import { type Block, sentence } from '../document';
import type { SectionBuilder } from './section';

function standingOf({ verdict, viewed, files }: Review): [decision: string, rest: string] {
  const progress = `${formatCount(viewed)} of ${plural(files, 'file')} viewed.`;
  if (!verdict) return ['No verdict', ` yet. ${progress}`];
  return [verdict.decision === 'approved' ? 'Approved' : 'Rejected', ` on ${verdict.at.slice(0, 10)}. ${progress}`];
}

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');
const paragraphsOf = (text: string) => linesOf(text).map((line) => sentence(line));

export const reviewSection: SectionBuilder = ({ review }) => {
  if (!review) return null;
  const [decision, rest] = standingOf(review);
  const notes = review.notes.flatMap((note): Block[] => [
    { kind: 'heading', text: [{ code: note.path }, `, ${lineLabel(note)}`] },
    ...paragraphsOf(note.text),
  ]);
  return {
    title: 'Review',
    blocks: [sentence({ strong: decision }, rest), ...paragraphsOf(review.verdict?.note ?? ''), ...notes],
  };
};

/** The review as comment lines for the top of a patch, where git skips them. */
export function patchPreamble(review: Review): string {
  const lines = [
    standingOf(review).join(''),
    ...linesOf(review.verdict?.note ?? ''),
    ...review.notes.flatMap((note) => [
      `${note.path}, ${lineLabel(note)}:`,
      ...linesOf(note.text).map((line) => `  ${line}`),
    ]),
  ];
  return `${lines.map((line) => `# ${visible(line)}\n`).join('')}\n`;
}
