import type { FoldSummary } from '../../app/model/folds';
import { ROLES, ROLE_ORDER, isRunning, roleTotals } from '../../app/model/roles';
import { formatCount, plural } from '../../app/model/wording';
import { InsightSection } from '../insights/InsightSection';
import { showRole } from './store';

/** The lines to read that do not run, by role. Each leads to its lines. */
export function RestSection({ summary }: { summary: FoldSummary }) {
  const totals = roleTotals(summary.files);
  const roles = ROLE_ORDER.filter((role) => !isRunning(role) && totals[role]);
  if (roles.length === 0) return null;
  return (
    <InsightSection
      title="The rest"
      summary={`${plural(
        roles.reduce((sum, role) => sum + totals[role]!, 0),
        'line',
      )} to read`}
    >
      <div className="rest">
        {roles.map((role) => (
          <button key={role} className="button" title={ROLES[role].about} onClick={() => showRole(role)}>
            {ROLES[role].name} <span className="muted">{formatCount(totals[role]!)}</span>
          </button>
        ))}
      </div>
    </InsightSection>
  );
}
