import { useEffect } from 'react';
import { causeOf } from '../../app/model/errors';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { Banner } from '../controls/Banner';
import { leaveComparison } from '../shell/screens';
import { useComparison } from '../comparison/store';
import { changeQueue, refreshVerdicts, startQueue, useQueue } from './store';

function refresh(): void {
  if (useComparison.getState().sources) leaveComparison();
  startQueue(useQueue.getState().queue!.project!);
}

/** Looks at a project again whenever the user comes back to the window, and at once with `looksNow`. */
export function Staleness({ looksNow = false }: { looksNow?: boolean }) {
  const queue = useQueue(({ id }) => id);
  const warning = useQueue((state) => state.queue?.team?.elsewhere ?? state.staleness);
  useEffect(() => {
    let looking: Promise<unknown> | null = null;
    const look = () => {
      refreshVerdicts();
      looking ??= call('isQueueStale', { queue })
        .then(
          (isStale) => (isStale ? 'The project has changed since these upgrades were listed.' : null),
          (error: unknown) => `These upgrades may be out of date (${causeOf(error)}).`,
        )
        .then((staleness) => changeQueue(queue, { staleness }))
        .finally(() => (looking = null));
    };
    if (looksNow) look();
    window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, [queue, looksNow]);
  if (warning === null) return null;
  return (
    <Banner warning>
      {visible(warning)}{' '}
      <button className="banner-action" onClick={refresh}>
        Refresh
      </button>
    </Banner>
  );
}
