import { Check, ChevronDown, ChevronRight, Circle, CircleDashed, Minus, ShieldAlert, X } from 'lucide-react';
import { apiBreaksToShow, attentionOf, introducedAdvisories } from '../../app/model/attention';
import { companyText, isBeingChecked } from '../../app/model/lanes';
import { type Candidate, fixedCount, isCandidate } from '../../app/model/offers';
import {
  type Upgrade,
  ageText,
  brokenUseCount,
  decisionOf,
  doubtfulUseCount,
  effortOf,
  isWaiting,
  levelCounts,
  outcomeText,
  versionsText,
} from '../../app/model/upgrades';
import { formatCount, listedFew, plural, visible } from '../../app/model/wording';
import { LIST_LANE_TITLES, type ListLane } from './listing';

function markOf(rows: Upgrade[]) {
  const decisions = rows.map(decisionOf);
  if (decisions.includes('rejected')) return { Icon: X, label: 'rejected' };
  if (!decisions.includes(null)) return { Icon: Check, label: 'approved' };
  if (rows.every((row) => row.exempt || decisionOf(row))) return { Icon: Minus, label: 'exempt' };
  return { Icon: rows.some(isBeingChecked) ? CircleDashed : Circle, label: 'no verdict' };
}

function VerdictMark({ rows }: { rows: Upgrade[] }) {
  const { Icon, label } = markOf(rows);
  return <Icon className={`queue-mark ${label}`} role="img" aria-label={label} />;
}

/** Only what changes the decision. Red is certain harm, amber is a doubt, and green is a gain. */
export function Signs({ rows }: { rows: Upgrade[] }) {
  const sum = (count: (row: Upgrade) => number) => rows.reduce((total, row) => total + count(row), 0);
  const reasons = new Set(rows.flatMap(attentionOf));
  const counted = (count: number, tone: string, text: string) => (count > 0 ? [{ tone, text }] : []);
  const [errors, introduced, breaking] = [
    sum(brokenUseCount),
    sum((row) => introducedAdvisories(row).length),
    sum(apiBreaksToShow),
  ];
  const [fixed, doubts] = [sum(fixedCount), sum(doubtfulUseCount)];
  const signs = [
    ...counted(errors, 'high', plural(errors, 'error')),
    ...counted(introduced, 'high', plural(introduced, 'new advisory', 'new advisories')),
    ...levelCounts({ findings: rows.flatMap((row) => row.findings) }).flatMap(({ level, count }) =>
      counted(count, level, `${formatCount(count)} ${level}`),
    ),
    ...counted(errors > 0 ? 0 : doubts, 'medium', `${formatCount(doubts)} may break`),
    ...counted(fixed, 'approved', `fixes ${plural(fixed, 'advisory', 'advisories')}`),
    ...(reasons.has('check')
      ? [{ tone: 'medium', text: rows.some(({ error }) => error !== null) ? 'failed' : 'partly checked' }]
      : []),
    ...counted(errors > 0 ? 0 : breaking, '', `${formatCount(breaking)} breaking`),
    ...(reasons.has('new-dependency') ? [{ tone: '', text: 'new dependency' }] : []),
    ...(reasons.has('major') && errors === 0 ? [{ tone: '', text: 'major' }] : []),
  ];
  return signs.map(({ tone, text }) => (
    <span key={text} className={`chip ${tone}`}>
      {text}
    </span>
  ));
}

export function Effort({ rows }: { rows: Upgrade[] }) {
  const lines = rows.reduce((sum, row) => sum + effortOf(row), 0);
  const isKnown = rows.some(({ totals }) => totals) && !rows.some(isWaiting);
  return (
    <span className="queue-outcome muted" title={outcomeText(rows[0]!)}>
      {isKnown ? plural(lines, 'line') : rows.some(isWaiting) ? 'waiting' : ''}
    </span>
  );
}

interface Folding {
  isOpen: boolean;
  onToggle(): void;
}

function Toggle({ isOpen, onToggle }: Folding) {
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <Chevron
      className="queue-toggle"
      aria-label={isOpen ? 'open' : 'closed'}
      onClick={(event) => {
        event.stopPropagation();
        onToggle();
      }}
      onDoubleClick={(event) => event.stopPropagation()}
    />
  );
}

/** They come last, so that they are the first to give way in a narrow list. */
function OfferAsides({ row, shown }: { row: Candidate; shown: number }) {
  const needed = row.offer.needs.length + 1 - shown;
  return [needed > 0 && `needs ${plural(needed, 'other')}`, ageText(row)].map(
    (text) =>
      text && (
        <span key={text} className="muted queue-aside">
          {text}
        </span>
      ),
  );
}

/** One row, or with `folding` the rows that are decided together. */
export function RowCells({ rows, folding }: { rows: [Upgrade, ...Upgrade[]]; folding?: Folding }) {
  const [row] = rows;
  const aside = folding
    ? companyText(rows)
    : !row.direct && row.via?.length
      ? `via ${listedFew(row.via, 1)}`
      : [isCandidate(row) && row.offer.inRange && 'in range', row.dev && 'dev'].filter(Boolean).join(' · ');
  return (
    <>
      <VerdictMark rows={rows} />
      <span className="queue-name" title={visible(`${row.name} ${versionsText(row)} ${aside}`)}>
        <strong>{visible(row.name)}</strong> <span className="muted">{visible(versionsText(row))}</span>{' '}
        {aside && <span className="muted queue-aside">{visible(aside)}</span>}
        {isCandidate(row) && <OfferAsides row={row} shown={rows.length} />}
      </span>
      {folding && <Toggle {...folding} />}
      <span className="spacer" />
      <Signs rows={rows} />
      <Effort rows={rows} />
    </>
  );
}

export function LaneCells({ lane, count, ...folding }: Folding & { lane: ListLane; count: number }) {
  return (
    <>
      {lane === 'exposed' ? <ShieldAlert className="queue-toggle" aria-hidden /> : <Toggle {...folding} />}
      <strong>{LIST_LANE_TITLES[lane]}</strong> <span className="muted">{formatCount(count)}</span>
    </>
  );
}
