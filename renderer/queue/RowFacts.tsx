// What a pane says of an upgrade, in the order in which it bears on the decision.
import { advisoryLines } from '../../app/model/advisories';
import { apiBreaksToShow, attentionOf } from '../../app/model/attention';
import { checkerGaps, checkerSentence } from '../../app/model/causes';
import { isCandidate } from '../../app/model/offers';
import { type ProjectPlace, affectedUses, impactSentence } from '../../app/model/project';
import { reasonsOf } from '../../app/model/reasons';
import { type Preview, type Upgrade, brokenUseCount } from '../../app/model/upgrades';
import { plural, visible } from '../../app/model/wording';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { SmallDiffLines } from '../insights/SmallDiffLines';
import { CauseRows } from '../project/CauseRows';
import { QueueFindings } from './QueueFindings';
import { QueueReleaseNotes } from './QueueReleaseNotes';

type Row = Upgrade & { preview: Preview | null };

const ADVISORY_TONES = { introduced: 'high', fixed: 'approved', open: 'medium' };
const MAX_GAPS = 3;

function YourCode({ rows, onOpen }: { rows: Row[]; onOpen(place: ProjectPlace): void }) {
  const impacts = rows.flatMap(({ project }) => project ?? []);
  const impact = impacts.find((each) => affectedUses(each).length > 0) ?? impacts[0];
  if (!impact && rows.every((row) => isCandidate(row) && row.offer.checker === 'cleared'))
    return (
      <section>
        <h3>Your code</h3>
        <p>The checker found no break in it.</p>
      </section>
    );
  if (!impact) return null;
  const uses = impacts.flatMap(affectedUses).filter(({ effect }) => effect !== 'changed');
  const remarks =
    impact.checker === undefined
      ? ['The checker is still at work.']
      : impact.uses.length > 0
        ? [checkerSentence(impact), ...checkerGaps(impact).slice(0, MAX_GAPS)]
        : [];
  return (
    <section>
      <h3>Your code</h3>
      <p>
        {visible(impactSentence(impact))} <span className="muted">{visible(remarks.filter(Boolean).join(' '))}</span>
      </p>
      <CauseRows uses={uses} label="Affected uses" onOpen={onOpen} />
    </section>
  );
}

function Advisories({ rows }: { rows: Row[] }) {
  const advisories = [...new Map(rows.flatMap((row) => row.advisories ?? []).map((each) => [each.id, each])).values()];
  const lifts = rows.flatMap((row) => (isCandidate(row) ? row.offer.lifts : []));
  if (advisories.length + lifts.length === 0) return null;
  return (
    <section>
      <h3>Advisories</h3>
      <ul className="queue-findings" aria-label="Advisories">
        {advisories.map((each) => (
          <li key={each.id}>
            <span className={`chip ${ADVISORY_TONES[each.status]}`}>{each.status}</span>
            {visible(
              advisoryLines([each])
                .map((line) => line.trim())
                .join(' · ')
                .slice(each.status.length + 1),
            )}
          </li>
        ))}
        {lifts.map(({ id, name }) => (
          <li key={`${id} ${name}`}>
            <span className="chip approved">fixed</span> {visible(`${id} in ${name}, which it brings`)}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Changes({ row }: { row: Row }) {
  const { totals, verified, old: before, preview, project } = row;
  if (!totals) return null;
  return (
    <section>
      <h3>What changes</h3>
      <p>{visible(preview?.sentences[0] ?? '')}</p>
      {preview?.diffs?.map((diff) => (
        <div key={diff.path} className="queue-diff">
          <PathText path={diff.path} />
          <SmallDiffLines diff={diff} />
        </div>
      ))}
      <p className="muted">
        {plural(totals.files, 'file')} <LineCounts counts={totals} />, {plural(totals.toRead, 'line')} to read.{' '}
        {(!project?.searched || apiBreaksToShow(row) > 0) && visible(preview?.sentences[1] ?? '')}
        {verified.new &&
          (verified.old || before === null) &&
          ` Each download matches its ${isCandidate(row) ? 'published' : 'lockfile’s'} hash.`}
      </p>
    </section>
  );
}

/** The first row leads. The others are decided with it. */
export function RowFacts({ rows, onOpen }: { rows: [Row, ...Row[]]; onOpen(place: ProjectPlace): void }) {
  const [row] = rows;
  const isUntold = (reason: string) =>
    reason === 'new-dependency' ||
    (reason === 'major' && !isCandidate(row)) ||
    (reason === 'check' && row.error === null);
  const reasons = new Set(rows.flatMap((each) => reasonsOf(each, attentionOf(each).filter(isUntold))));
  const notes = new Set(rows.flatMap((each) => [each.notCompared, ...each.notes]));
  const findings = <QueueFindings rows={rows} />;
  const leadsWithFindings = rows.some(brokenUseCount)
    ? rows.some((each) => each.findings.some(({ level }) => level === 'high'))
    : attentionOf(row).includes('finding');
  return (
    <>
      {reasons.size > 0 && <p className="queue-opening">{visible([...reasons].join(' '))}</p>}
      {leadsWithFindings && findings}
      <YourCode rows={rows} onOpen={onOpen} />
      <Advisories rows={rows} />
      {!leadsWithFindings && findings}
      <Changes row={row} />
      {row.preview?.releaseNotes && <QueueReleaseNotes releaseNotes={row.preview.releaseNotes} />}
      {[...notes].map(
        (note) =>
          note && (
            <p key={note} className="muted">
              {visible(note)}
            </p>
          ),
      )}
    </>
  );
}
