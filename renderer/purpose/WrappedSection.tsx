import './purpose.css';
import { plural, visible } from '../../app/model/wording';
import { type Wrapped, buildsText, wrappedText } from '../../app/model/wrapped';
import { useComparison } from '../comparison/store';
import { openPackage } from '../home/open-package';
import { InsightSection } from '../insights/InsightSection';
import { Rows } from '../insights/Rows';
import { usePurpose } from './store';

const LISTED = 3;

function WrappedRow({ pinned }: { pinned: Wrapped }) {
  const ecosystem = useComparison((state) => state.sides!.new.ecosystem!);
  const { name, breaks, findings } = pinned;
  return (
    <>
      <div className="insight-text wrapped">
        <p>
          <code>{visible(name)}</code> {visible(`${pinned.old} → ${pinned.new}`)}{' '}
          <span className="muted">{buildsText(pinned)}</span>
        </p>
        <p className="muted">{visible(pinned.summary.join(' ') || wrappedText(pinned))}</p>
        {breaks.slice(0, LISTED).map((text, at) => (
          <p key={`break ${at}`}>
            <span className="insight-tag high">breaking</span> {visible(text)}
          </p>
        ))}
        {findings.slice(0, LISTED).map(({ level, message }, at) => (
          <p key={at}>
            <span className={`insight-tag ${level}`}>{level}</span> {visible(message)}
          </p>
        ))}
      </div>
      <button
        className="insight-more"
        aria-label={`Open ${visible(name)}`}
        onClick={() => openPackage({ ecosystem, name, old: pinned.old, new: pinned.new })}
      >
        Open
      </button>
    </>
  );
}

export function WrappedSection() {
  const wrapped = usePurpose((state) => state.wrapped);
  if (!wrapped?.length) return null;
  const lines = wrapped.reduce((sum, { runningLines }) => sum + (runningLines ?? 0), 0);
  return (
    <InsightSection
      title="Pinned packages"
      summary={`${plural(wrapped.length, 'exact pin moves', 'exact pins move')}${lines > 0 ? `, with ${plural(lines, 'running line')}` : ''}`}
    >
      <Rows items={wrapped} first={5} label="Pinned packages">
        {(pinned) => <WrappedRow pinned={pinned} />}
      </Rows>
    </InsightSection>
  );
}
