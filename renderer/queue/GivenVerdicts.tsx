import { lineLabel } from '../../app/model/review';
import { type QueueRow, type RowReview, REVIEW_FILE, reviewerNames } from '../../app/model/upgrades';
import { visible, visibleNote } from '../../app/model/wording';
import { formatDate } from '../versions/dates';
import { useQueue } from './store';

const dateText = (date: string) => (Number.isNaN(Date.parse(date)) ? visible(date) : formatDate(date));

export function SharedVerdict({ review }: { review: RowReview }) {
  const { decision, reviewer, date, note, lines, through, addedByBranch, overruled } = review;
  return (
    <div className="queue-verdict">
      <p>
        <span className={`chip ${decision}`}>{decision}</span> by{' '}
        <strong title={visible(reviewer)}>{visible(reviewerNames(review))}</strong>{' '}
        <span className="muted">
          {dateText(date)}
          {through.length > 0 && `, by way of ${visible(through.join(', '))}`}
          {review.unread && ', unread'}
          {addedByBranch && ', in this branch'}
        </span>
      </p>
      {note && <p>{visibleNote(note)}</p>}
      {lines.map((line, at) => (
        <p key={at}>
          <span className="muted">
            <code>{visible(line.path)}</code>, {lineLabel(line)}:
          </span>{' '}
          {visibleNote(line.text)}
        </p>
      ))}
      {overruled.map((rejection, at) => (
        <p key={at} className="muted">
          It overrules a rejection by {visible(reviewerNames(rejection))}, {dateText(rejection.date)}
          {rejection.note && `: ${visibleNote(rejection.note)}`}
        </p>
      ))}
    </div>
  );
}

/** What the review file says of a row, and the user's own verdict where that is another. */
export function GivenVerdicts({ row: { reviews, verdict, otherFiles, exempt } }: { row: QueueRow }) {
  const isProject = useQueue(({ queue }) => Boolean(queue?.team));
  return (
    <>
      {reviews.map((review, at) => (
        <SharedVerdict key={at} review={review} />
      ))}
      {verdict && !reviews.some(({ isOwn, decision }) => isOwn && decision === verdict.decision) && (
        <div className="queue-verdict">
          <p>
            <span className={`chip ${verdict.decision}`}>{verdict.decision}</span> by you{' '}
            <span className="muted">
              {formatDate(verdict.at)}
              {verdict.unread && ', unread'}
              {isProject && ', on this computer alone'}
            </span>
          </p>
          {verdict.note && <p>{visibleNote(verdict.note)}</p>}
        </div>
      )}
      {otherFiles && (
        <p className="muted">
          On {formatDate(otherFiles.at)} you {otherFiles.decision} other files of these versions
          {otherFiles.files && ` (${visible(otherFiles.files.join(' → '))})`}
          {otherFiles.note ? `: ${visibleNote(otherFiles.note)}` : '.'}
        </p>
      )}
      {exempt && reviews.length === 0 && (
        <p className="muted">{REVIEW_FILE} asks for no approval of a package for development.</p>
      )}
    </>
  );
}
