import { useState } from 'react';
import { causeOf } from '../../app/model/errors';
import { shownAddress } from '../../app/model/shown-address';
import { plural, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { WHAT_IS_SENT } from '../purpose/AdvisoriesSection';
import { changeSettings, toggleSetting, useSettings } from './store';

export function AdvisorySettings() {
  const { advisories, advisoriesFrom } = useSettings();
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState<string | null>(null);

  async function save(address: string | null): Promise<void> {
    try {
      useSettings.setState({ advisoriesFrom: await call('setAdvisorySource', { address }) });
      setTyped('');
      setRefusal(null);
    } catch (error) {
      setRefusal(causeOf(error));
    }
  }

  return (
    <section aria-label="Advisories">
      <h3>Advisories</h3>
      <label>
        <input type="checkbox" checked={advisories} onChange={() => toggleSetting('advisories')} />
        Look advisories up
      </label>
      <p className="muted selectable">
        {advisoriesFrom === '' ? (
          WHAT_IS_SENT
        ) : (
          <>
            They come from{' '}
            <code>{visible(/^https?:/i.test(advisoriesFrom) ? shownAddress(advisoriesFrom) : advisoriesFrom)}</code>,
            and no name is sent.
          </>
        )}
      </p>
      {refusal && (
        <p className="problem" role="alert">
          {visible(refusal)}
        </p>
      )}
      <form className="setting-row" action={() => save(typed)}>
        <input
          className="field spacer"
          aria-label="Mirror of OSV’s database"
          placeholder="A mirror of OSV’s database"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button className="button" disabled={typed === ''}>
          Use
        </button>
        <button className="button" type="button" onClick={() => save(null)}>
          Choose a folder…
        </button>
        {advisoriesFrom !== '' && (
          <button className="button" type="button" onClick={() => save('')}>
            Reset
          </button>
        )}
      </form>
    </section>
  );
}

export function NotesSettings() {
  const { repositoryNotes, repositoryNotesFor } = useSettings();
  return (
    <section aria-label="Release notes">
      <h3>Release notes</h3>
      <label>
        <input type="checkbox" checked={repositoryNotes} onChange={() => toggleSetting('repositoryNotes')} />
        Read them from a package’s repository, if it holds none
      </label>
      {!repositoryNotes && repositoryNotesFor.length > 0 && (
        <div className="setting-row">
          <span className="muted spacer">You agreed to that for {plural(repositoryNotesFor.length, 'package')}.</span>
          <button className="button" onClick={() => changeSettings({ repositoryNotesFor: [] })}>
            Ask again
          </button>
        </div>
      )}
    </section>
  );
}
