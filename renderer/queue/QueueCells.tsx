import { Check, ChevronDown, ChevronRight, Circle, CircleDashed, Minus, X } from 'lucide-react';
import { type QueueGroup, groupTitle } from '../../app/model/queue-order';
import {
  type QueueRow,
  type UpgradeScope,
  brokenUseCount,
  decisionOf,
  effortText,
  isMajor,
  isWaiting,
  levelCounts,
  outcomeText,
  scopeOf,
  versionsText,
} from '../../app/model/upgrades';
import { formatCount, plural, visible } from '../../app/model/wording';

function markOf(rows: QueueRow[]) {
  const decisions = rows.map(decisionOf);
  if (decisions.includes('rejected')) return { Icon: X, label: 'rejected' };
  if (!decisions.includes(null)) return { Icon: Check, label: 'approved' };
  if (rows.every((row) => row.exempt || decisionOf(row))) return { Icon: Minus, label: 'exempt' };
  return { Icon: rows.some(isWaiting) ? CircleDashed : Circle, label: 'no verdict' };
}

function VerdictMark({ rows }: { rows: QueueRow[] }) {
  const { Icon, label } = markOf(rows);
  return <Icon className={`queue-mark ${label}`} role="img" aria-label={label} />;
}

function Signs({ rows }: { rows: QueueRow[] }) {
  const breaking = rows.reduce((sum, row) => sum + row.breaking, 0);
  const broken = rows.reduce((sum, row) => sum + brokenUseCount(row), 0);
  return (
    <>
      {levelCounts({ findings: rows.flatMap((row) => row.findings) }).map(
        ({ level, count }) =>
          count > 0 && (
            <span key={level} className={`chip ${level}`}>
              {formatCount(count)} {level}
            </span>
          ),
      )}
      {broken > 0 && <span className="chip high">{plural(broken, 'broken use')}</span>}
      {breaking > 0 && broken === 0 && <span className="chip accent">{formatCount(breaking)} breaking</span>}
    </>
  );
}

const scopeChip = (scope: UpgradeScope) => scope === 'development' && <span className="chip">dev</span>;

/** Under its group's heading, a row does not repeat what that says. */
export function RowCells({ row, isAlone }: { row: QueueRow; isAlone: boolean }) {
  return (
    <>
      <VerdictMark rows={[row]} />
      <span className="queue-name truncate">
        <strong>{visible(row.name)}</strong>{' '}
        <span className="muted">
          {visible(versionsText(row))}
          {isAlone && !row.direct && row.via && ` · via ${visible(row.via.join(', '))}`}
        </span>
      </span>
      {isMajor(row) && <span className="chip major">major</span>}
      {row.direct && <span className="chip optional">direct</span>}
      {isAlone && scopeChip(scopeOf(row))}
      <span className="spacer" />
      <Signs rows={[row]} />
      <span className={`queue-outcome ${row.error === null ? 'muted' : 'problem'}`}>{outcomeText(row)}</span>
    </>
  );
}

interface GroupProps {
  group: QueueGroup<QueueRow>;
  isOpen: boolean;
  onToggle(): void;
}

export function GroupCells({ group, isOpen, onToggle }: GroupProps) {
  const { rows, scope } = group;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const decided = rows.filter(decisionOf).length;
  return (
    <>
      <VerdictMark rows={rows} />
      <span className="queue-name truncate">
        <strong>{visible(groupTitle(group))}</strong>{' '}
        <span className="muted">
          {plural(rows.length, 'package')}
          {decided > 0 && decided < rows.length && `, ${formatCount(decided)} reviewed`}
        </span>
      </span>
      <Chevron
        className="queue-toggle"
        aria-label={isOpen ? 'open group' : 'closed group'}
        onClick={onToggle}
        onDoubleClick={(event) => event.stopPropagation()}
      />
      {scopeChip(scope)}
      <span className="spacer" />
      <Signs rows={rows} />
      <span className="queue-outcome muted">{rows.some(isWaiting) ? 'waiting' : effortText(rows)}</span>
    </>
  );
}
