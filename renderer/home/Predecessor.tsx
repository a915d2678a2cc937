import { publishedSource } from '../../app/model/published-source';
import type { Source } from '../../app/model/source';
import { visible } from '../../app/model/wording';
import { compare } from '../comparison/store';
import { useCall } from '../shell/use-call';

/** No registry hears of a dropped file until this is clicked. */
export function Predecessor({ source }: { source: Extract<Source, { kind: 'chosen' }> }) {
  const { value: identity } = useCall('identify', { token: source.token });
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
