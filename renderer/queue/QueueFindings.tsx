import type { Upgrade } from '../../app/model/upgrades';
import { LEVELS } from '../../app/model/insights';
import { formatCount, visible } from '../../app/model/wording';

import { SmallDiffLines } from '../insights/SmallDiffLines';

const FINDINGS_SHOWN = 30;

/** The worst first. Among several rows, each finding names its package. */
export function QueueFindings({ rows }: { rows: Upgrade[] }) {
  const findings = rows
    .flatMap(({ name, findings: own }) => own.map((finding) => ({ ...finding, name })))
    .toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  if (findings.length === 0) return null;
  return (
    <section>
      <h3>Findings</h3>
      <ul className="queue-findings" aria-label="Findings">
        {findings.slice(0, FINDINGS_SHOWN).map(({ level, name, message, path, line, accepted, diff }, at) => (
          <li key={at}>
            <span className={`chip ${level}`}>{level}</span> {accepted && <span className="chip">accepted</span>}{' '}
            {rows.length > 1 && <strong>{visible(name)}: </strong>}
            {visible(message)}{' '}
            {path !== null && <code className="muted">{visible(line === null ? path : `${path}:${line}`)}</code>}
            {diff && <SmallDiffLines diff={diff} />}
          </li>
        ))}
        {findings.length > FINDINGS_SHOWN && (
          <li className="muted">
            {formatCount(findings.length - FINDINGS_SHOWN)} more are in the{' '}
            {rows.length > 1 ? 'packages’ own rows' : 'comparison'}.
          </li>
        )}
      </ul>
    </section>
  );
}
