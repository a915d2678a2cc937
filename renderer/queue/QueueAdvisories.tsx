import { useState } from 'react';
import { queueAdvisoriesText } from '../../app/model/advisories';
import { didNotEnd } from '../../app/model/checks';
import type { Upgrade } from '../../app/model/upgrades';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { ModalDialog } from '../controls/ModalDialog';
import { WHAT_IS_SENT } from '../purpose/AdvisoriesSection';
import { useSettings } from '../settings/store';
import { showError } from '../shell/notices';

/** After a project's answer: the way to have advisories looked up, or why that failed. `onAgreed` runs the rows again. */
export function QueueAdvisories({
  rows,
  onAgreed,
}: {
  rows: readonly Pick<Upgrade, 'advisories' | 'checks'>[];
  onAgreed(): void;
}) {
  const isAgreed = useSettings(({ advisories }) => advisories);
  const [isAsking, setAsking] = useState(false);
  const hasGap = rows.some(({ checks }) => checks.some((check) => check.name === 'advisories' && didNotEnd(check)));
  if (isAgreed) return hasGap && <span className="problem"> {visible(queueAdvisoriesText(rows))}</span>;
  async function agree(): Promise<void> {
    setAsking(false);
    await call('saveSettings', { advisories: true });
    useSettings.setState({ advisories: true });
    onAgreed();
  }
  return (
    <>
      {' '}
      <button className="insight-action" onClick={() => setAsking(true)}>
        Look advisories up…
      </button>
      {isAsking && (
        <ModalDialog label="Look advisories up" className="queue-share" onClose={() => setAsking(false)}>
          <h2>Look advisories up?</h2>
          <p>{WHAT_IS_SENT} Once you agree, it does so for every comparison and project, and on the command line.</p>
          <div className="actions">
            <span className="spacer" />
            <button className="button" onClick={() => setAsking(false)}>
              Not now
            </button>
            <button className="button primary" onClick={() => agree().catch(showError)}>
              Look them up
            </button>
          </div>
        </ModalDialog>
      )}
    </>
  );
}
