import { publishedSource } from '../../app/model/published-source';
import type { Source } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { useCall } from '../shell/use-call';
import { useEffect } from 'react';
import { showError } from '../shell/notices';
import { compare } from '../shell/screens';
import { emptySlots } from './slots';

/** No registry hears of a dropped file until this is clicked. */
export function Predecessor({ source }: { source: Extract<Source, { kind: 'chosen' }> }) {
  const { value: identity, error } = useCall('identify', { token: source.token });
  useEffect(() => {
    if (error === undefined) return;
    emptySlots();
    showError(error);
  }, [error]);
  if (!identity) return null;
  const { ecosystem, title, name, version } = identity;
  const open = () => {
    compare({ old: publishedSource({ ecosystem, name, version: null, before: version }), new: source });
  };
  return (
    <div className="package-card">
      <span className="spacer truncate">
        This is <strong>{visible(`${name} ${version}`)}</strong>.
      </span>
      <button className="button primary" onClick={open}>
        Compare with the release before it on {title}
      </button>
    </div>
  );
}
