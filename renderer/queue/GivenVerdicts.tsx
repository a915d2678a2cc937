import { lineLabel } from '../../app/model/review';
import { type QueueRow, type TeamReview, REVIEW_FILE, reviewerNames } from '../../app/model/upgrades';
import { visible, visibleLines } from '../../app/model/wording';
import { formatDate } from '../versions/dates';
import { useQueue } from './store';

function SharedVerdict({ review }: { review: TeamReview }) {
  const { decision, reviewer, date, note, lines, through, addedByBranch } = review;
  return (
    <div className="queue-verdict">
      <p>
        <span className={`chip ${decision}`}>{decision}</span> by{' '}
        <strong title={visible(reviewer)}>{visible(reviewerNames(review))}</strong>{' '}
        <span className="muted">
          {Number.isNaN(Date.parse(date)) ? visible(date) : formatDate(date)}
          {through.length > 0 && `, by way of ${visible(through.join(', '))}`}
          {addedByBranch && ', in this branch'}
        </span>
      </p>
      {note && <p>{visibleLines(note)}</p>}
      {lines.map((line, at) => (
        <p key={at}>
          <span className="muted">
            <code>{visible(line.path)}</code>, {lineLabel(line)}:
          </span>{' '}
          {visibleLines(line.text)}
        </p>
      ))}
    </div>
  );
}

/** What the review file says of a row, and the user's own verdict where that is another. */
export function GivenVerdicts({ row: { review, verdict, exempt } }: { row: QueueRow }) {
  const isProject = useQueue(({ queue }) => Boolean(queue?.team));
  return (
    <>
      {review && <SharedVerdict review={review} />}
      {verdict && verdict.decision !== review?.decision && (
        <div className="queue-verdict">
          <p>
            <span className={`chip ${verdict.decision}`}>{verdict.decision}</span> by you{' '}
            <span className="muted">
              {formatDate(verdict.at)}
              {isProject && ', on this computer alone'}
            </span>
          </p>
          {verdict.note && <p>{visibleLines(verdict.note)}</p>}
        </div>
      )}
      {exempt && !review && <p className="muted">{REVIEW_FILE} asks for no approval of a package for development.</p>}
    </>
  );
}
