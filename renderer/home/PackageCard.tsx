import { useEffect, useRef, useState } from 'react';
import type { Match } from '../../app/model/library';
import type { Side } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { VersionPicker } from '../versions/VersionPicker';
import { useReleaseSteps } from '../versions/steps';
import { findTyped, useLookUp } from './look-up';
import { openPackage } from './open-package';

/** A package that was found by name, with its two versions still to be confirmed. */
export function PackageCard({ match }: { match: Match }) {
  const { elsewhere } = useLookUp();
  const [versions, setVersions] = useState({ old: match.old, new: match.new });
  const confirm = useRef<HTMLButtonElement>(null);
  useEffect(() => confirm.current?.focus(), []);
  useReleaseSteps(match, versions, setVersions);
  const { lastApproved, offline } = match;

  const picker = (side: Side) => (
    <VersionPicker
      side={side}
      pkg={match}
      version={versions[side]}
      onPick={(version) => setVersions({ ...versions, [side]: version })}
    />
  );
  return (
    <div className="package-card" role="group" aria-label="Versions to compare">
      <strong className="truncate">{visible(match.name)}</strong>
      <span className="chip">{match.title}</span>
      <span className="spacer" />
      {picker('old')}
      <span className="muted">→</span>
      {picker('new')}
      <button ref={confirm} className="button primary" onClick={() => openPackage({ ...match, ...versions })}>
        Compare
      </button>
      <footer>
        {offline !== null && (
          <span className="muted">Offline, so only cached versions are offered: {visible(offline)}.</span>
        )}
        {lastApproved !== null && lastApproved !== versions.new && (
          <button className="button quiet" onClick={() => openPackage({ ...match, ...versions, old: lastApproved })}>
            Since {visible(lastApproved)}, which you approved last
          </button>
        )}
        {elsewhere.map(({ title, spec }) => (
          <button className="button quiet" key={spec} onClick={() => findTyped(spec)}>
            Look on {title} instead
          </button>
        ))}
      </footer>
    </div>
  );
}
