import { type QueueGroup, groupTitle } from '../../app/model/queue-order';
import { type QueueRow, decisionOf, effortText, isMajor, queueSummary } from '../../app/model/upgrades';
import { formatCount, plural, visible } from '../../app/model/wording';
import { QueueFindings } from './QueueFindings';
import { VerdictButtons } from './VerdictButtons';
import { VerdictNote } from './VerdictNote';
import { sortedForVerdict } from './selection';

const NAMES_SHOWN = 6;

function namesOf(rows: QueueRow[]): string {
  const more = rows.length > NAMES_SHOWN ? ` and ${formatCount(rows.length - NAMES_SHOWN)} more` : '';
  return (
    visible(
      rows
        .slice(0, NAMES_SHOWN)
        .map(({ name }) => name)
        .join(', '),
    ) + more
  );
}

function reasonText({ dependency, scope }: QueueGroup): string {
  const why =
    dependency === null ? 'Several direct dependencies bring each of them' : 'Only this dependency brings them';
  return `${why}${scope === 'unknown' ? '' : `, for ${scope}`}`;
}

/** A group, or without one the marked rows. */
export function GroupDetails({ rows, group }: { rows: QueueRow[]; group: QueueGroup | undefined }) {
  const { covered, apart, waiting } = sortedForVerdict(rows);
  const [decided, major] = [rows.filter(decisionOf), rows.filter(isMajor)];
  return (
    <section className="queue-details selectable" aria-label="Selected upgrades">
      <header>
        <h2>{group ? visible(groupTitle(group)) : `${plural(rows.length, 'package')} selected`}</h2>
        {group && <p className="muted">{reasonText(group)}</p>}
      </header>
      <div className="actions">
        <VerdictButtons count={covered.length} />
      </div>
      <VerdictNote />
      <ul className="queue-facts">
        <li>
          {queueSummary(rows)} {effortText(rows)}.
        </li>
        {major.length > 0 && (
          <li>
            {plural(major.length, 'major version')}: {namesOf(major)}.
          </li>
        )}
        {apart.length > 0 && (
          <li className="problem">
            {plural(apart.length, 'needs its', 'need their')} own decision, for a high finding or a failure:{' '}
            {namesOf(apart)}.
          </li>
        )}
        {waiting.length > 0 && (
          <li className="muted">A verdict leaves out the {formatCount(waiting.length)} still to be compared.</li>
        )}
        {decided.length > 0 && (
          <li className="muted">{plural(decided.length, 'has', 'have')} a verdict, which stays.</li>
        )}
      </ul>
      <QueueFindings rows={rows} />
    </section>
  );
}
