import { queueAnswer } from '../../app/model/lanes';
import { type QueueRow, decisionOf, effortText, isMajor } from '../../app/model/upgrades';
import { formatCount, listedFew, plural, visible } from '../../app/model/wording';
import { TakeCommand } from './OfferDetails';
import { QueueFindings } from './QueueFindings';
import { VerdictButtons } from './VerdictButtons';
import { VerdictNote } from './VerdictNote';
import { sortedForVerdict } from './selection';

const namesOf = (rows: QueueRow[]) =>
  visible(
    listedFew(
      rows.map(({ name }) => name),
      6,
    ),
  );

export function MarkedDetails({ rows }: { rows: QueueRow[] }) {
  const { covered, apart, waiting } = sortedForVerdict(rows);
  const [decided, major] = [rows.filter(decisionOf), rows.filter(isMajor)];
  return (
    <section className="queue-details selectable" aria-label="Selected upgrades">
      <header>
        <h2>{plural(rows.length, 'package')} selected</h2>
      </header>
      <div className="actions">
        <VerdictButtons count={covered.length} />
      </div>
      <VerdictNote />
      <ul className="queue-facts">
        <li>
          {!rows[0]!.offer && queueAnswer(rows)} {effortText(rows)}.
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
      <TakeCommand rows={rows} title="To take them" />
      <QueueFindings rows={rows} />
    </section>
  );
}
