import { Search } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { Match } from '../../app/model/library';
import { visible } from '../../app/model/wording';
import { deferred } from '../shell/deferred';
import { PACKAGE_FIELD, chooseMatch, findTyped, setText, useLookUp } from './look-up';

const PackageCard = deferred(async () => (await import('./PackageCard')).PackageCard);

function Which({ matches }: { matches: Match[] }) {
  return (
    <div className="package-card" role="group" aria-label="Which package?">
      <span className="spacer">More than one registry has this name. Which do you mean?</span>
      {matches.map((match) => (
        <button className="button" key={match.ecosystem} onClick={() => chooseMatch(match)}>
          {match.title} <span className="muted">{visible(match.new ?? '')}</span>
        </button>
      ))}
    </div>
  );
}

export function PackageField() {
  const { text, isBusy, error, matches } = useLookUp();
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.select();
    // Leaving the screen ends the look-up. The text stays until a comparison has opened.
    return () => setText(useLookUp.getState().text);
  }, []);

  function onSubmit(event: React.SyntheticEvent): void {
    event.preventDefault();
    void findTyped(text);
  }

  return (
    <section className="package-field" aria-label="A published package">
      <form onSubmit={onSubmit}>
        <Search aria-hidden />
        <input
          ref={field}
          id={PACKAGE_FIELD}
          className="field"
          aria-label="Package"
          placeholder="A package’s name, name@1.2.3, its page’s address, or “Bump … from … to …”"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={({ key }) => key === 'Escape' && setText(isBusy ? text : '')}
        />
        <button className="button" disabled={isBusy || text.trim() === ''}>
          Find
        </button>
      </form>
      {isBusy && (
        <div className="package-card" role="status">
          <span className="muted spacer">Asking the registries…</span>
          <button className="button" onClick={() => setText(text)}>
            Cancel
          </button>
        </div>
      )}
      {error !== null && (
        <p className="problem" role="alert">
          {visible(error)}
        </p>
      )}
      {matches.length > 1 && <Which matches={matches} />}
      {matches.length === 1 && <PackageCard match={matches[0]!} />}
    </section>
  );
}
