import './repository.css';
import { useEffect, useState } from 'react';
import type { ArgumentOf } from '../../app/model/ipc/call';
import type { MainCalls } from '../../app/model/ipc/contract';
import { titleParts, visible } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { showView } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useErrand } from '../comparison/use-errand';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { ModalDialog } from '../controls/ModalDialog';
import { takeCheck, useRepository } from './store';

type Request = Omit<ArgumentOf<MainCalls['checkSource']>, 'comparison'> & { attempt: number };

const close = () => useRepository.setState({ isAsking: false });

function Question() {
  const label = useComparison((state) => titleParts(state.sides!).new);
  const claims = useQuery('sourceClaims', {})?.value;
  const [ref, setRef] = useState('');
  const [request, setRequest] = useState<Request | null>(null);
  const answer = useErrand('checkSource', request);
  const checked = answer?.value;
  useEffect(() => {
    if (!checked) return;
    takeCheck(checked);
    showView('overview');
  }, [checked]);

  const isBusy = request !== null && !answer;
  const action = (from: Request['from'], text: string, isPrimary = false) => (
    <button
      className={isPrimary ? 'button primary' : 'button'}
      disabled={isBusy}
      onClick={() => setRequest({ from, ref, attempt: (request?.attempt ?? 0) + 1 })}
    >
      {text}
    </button>
  );
  return (
    <ModalDialog label="Check against the repository" className="repository-dialog" onClose={close}>
      <h2>Is {visible(label)} what its repository says?</h2>
      {claims?.address ? (
        <>
          <p>
            The package names this repository. Its publisher chose the address, so read it before you fetch from it.
          </p>
          <code className="repository-address selectable">{visible(claims.address)}</code>
        </>
      ) : (
        claims && <p>The package names no repository that Tare can fetch over https. Choose a clone of it.</p>
      )}
      <input
        className="field"
        aria-label="Tag, branch or commit"
        placeholder="Tag, branch or commit (optional)"
        maxLength={1000}
        spellCheck={false}
        value={ref}
        onChange={(event) => setRef(event.target.value)}
      />
      {answer?.error !== undefined && <Banner warning>{visible(answer.error)}</Banner>}
      <div className="actions">
        {claims?.address && action('address', 'Fetch the commit', true)}
        {action('dialog', 'Choose a clone…')}
        {answer?.error !== undefined && request?.from !== 'address' && action('last-folder', 'Try that clone again')}
        {isBusy && (
          <span className="muted" role="status">
            {request.from === 'address' ? 'Fetching…' : 'Checking…'}
          </span>
        )}
        <span className="spacer" />
        <button className="button" onClick={close}>
          Cancel
        </button>
      </div>
    </ModalDialog>
  );
}

/** The command that holds the new side against its repository, and its dialog. */
export function RepositoryDialog() {
  const canCheck = useComparison(({ totals, sources }) => totals !== null && sources?.new.kind !== 'nothing');
  useCommand('checkSource', () => useRepository.setState({ isAsking: true }), canCheck);
  return useRepository((state) => state.isAsking) && <Question />;
}
