import { useEffect, useState } from 'react';
import { causeOf } from '../../app/model/errors';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { runCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { refreshVerdicts } from './store';

/** Looks at a project again whenever the user comes back to the window, and at once if the queue is from the history. */
export function Staleness({ queue, isStored }: { queue: number; isStored: boolean }) {
  const [warning, setWarning] = useState<string | null>(null);
  useEffect(() => {
    let looking: Promise<unknown> | null = null;
    const look = () => {
      refreshVerdicts();
      looking ??= call('isQueueStale', { queue })
        .then(
          (isStale) => setWarning(isStale ? 'The project has changed since these upgrades were listed.' : null),
          (error: unknown) => setWarning(`These upgrades may be out of date (${causeOf(error)}).`),
        )
        .finally(() => (looking = null));
    };
    if (isStored) look();
    window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, [queue, isStored]);
  if (warning === null) return null;
  return (
    <Banner warning>
      {visible(warning)}{' '}
      <button className="banner-action" onClick={() => runCommand('refreshQueue')}>
        Refresh
      </button>
    </Banner>
  );
}
