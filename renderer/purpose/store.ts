import { useEffect } from 'react';
import { useCommand } from '../commands/registry';
import { showView } from '../comparison/navigation';
import type { AdvisoryResult } from '../../app/model/advisories';
import { causeOf } from '../../app/model/errors';
import type { OutsideNotes } from '../../app/model/release-notes';
import type { Wrapped } from '../../app/model/wrapped';
import { comparisonPart, useModel } from '../comparison/model';
import { useComparison } from '../comparison/store';
import { useSettings } from '../settings/store';

/** Each part is undefined while it is being looked for. */
interface PurposeState {
  lookedUp: AdvisoryResult | undefined;
  notes: OutsideNotes | null | undefined;
  wrapped: Wrapped[] | null | undefined;
  /** The user has asked about advisories, and is shown what a look-up sends. */
  isAsking: boolean;
  /** Counts the user's requests to try again. */
  attempt: number;
}

export const usePurpose = comparisonPart<PurposeState>(() => ({
  lookedUp: undefined,
  notes: undefined,
  wrapped: undefined,
  isAsking: false,
  attempt: 0,
}));

export const tryAgain = () => usePurpose.setState(({ attempt }) => ({ attempt: attempt + 1 }));

/** As the settings know the open package. */
export const usePackageKey = () => useComparison(({ sides }) => `${sides?.new.ecosystem}:${sides?.new.name}`);

const failedLookUp = (error: unknown): AdvisoryResult => ({
  advisories: null,
  check: { name: 'advisories', status: 'failed', reason: causeOf(error) },
});

/** Once the package's own answer is there, looks for each part, and again whenever the user allows more. */
export function usePurposeSearch(isAnswered: boolean): void {
  const [model, key] = [useModel(), usePackageKey()];
  const attempt = usePurpose((state) => state.attempt);
  const isOfQueue = useComparison(({ queueRow }) => queueRow !== null);
  const notesTerms = useSettings(
    (all) => `${all.offline} ${all.repositoryNotes || all.repositoryNotesFor.includes(key)}`,
  );
  const advisoryTerms = useSettings((all) => (all.advisories ? `${all.offline} ${all.advisoriesFrom}` : null));

  useEffect(() => {
    if (!isAnswered) return undefined;
    const { setState } = usePurpose.of(model);
    let isWanted = true;
    setState({ notes: undefined });
    void model
      .ask('outsideNotes', {})
      .catch(() => null)
      .then((notes) => isWanted && setState({ notes }));
    return () => void (isWanted = false);
  }, [model, isAnswered, notesTerms, attempt]);

  useEffect(() => {
    if (!isAnswered) return undefined;
    const { setState } = usePurpose.of(model);
    let isWanted = true;
    setState({ lookedUp: undefined });
    void model
      .ask('advisories', {})
      .catch(failedLookUp)
      .then((lookedUp) => isWanted && setState({ lookedUp }));
    return () => void (isWanted = false);
  }, [model, isAnswered, advisoryTerms, attempt]);

  useEffect(() => {
    // A queue has the pinned packages as rows of its own.
    if (isAnswered && !isOfQueue)
      void model
        .ask('wrapped', {})
        .catch(() => null)
        .then((wrapped) => usePurpose.of(model).setState({ wrapped }));
  }, [model, isAnswered, isOfQueue]);
}

export function useAdvisoriesCommand(): void {
  const isAgreed = useSettings((settings) => settings.advisories);
  const isPackage = useComparison(({ sides }) => Boolean(sides?.new.name));
  const ask = () => {
    showView('overview');
    usePurpose.setState({ isAsking: true });
  };
  useCommand('checkAdvisories', ask, isPackage && !isAgreed);
}
