import { ArrowLeftRight } from 'lucide-react';
import { titleParts, visible } from '../../app/model/wording';
import { CommandButton } from '../controls/CommandButton';
import { useComparison } from './store';

/** `name old → new` */
export function Title() {
  const sides = useComparison((state) => state.sides);
  const sources = useComparison((state) => state.sources);
  if (!sources) return null;
  const parts = sides ? titleParts(sides) : { name: null, old: sources.old.label, new: sources.new.label };
  return (
    <>
      <title>{visible(`${parts.name ?? ''} ${parts.old} → ${parts.new} – Tare`.trim())}</title>
      <h1 className="comparison-title">
        {parts.name !== null && <strong className="truncate">{visible(parts.name)}</strong>}{' '}
        <span className="version truncate" title={`Old: ${visible(sources.old.label)}`}>
          {visible(parts.old)}
        </span>{' '}
        <span className="muted">→</span>{' '}
        <span className="version truncate" title={`New: ${visible(sources.new.label)}`}>
          {visible(parts.new)}
        </span>
      </h1>
      <CommandButton command="swap" icon={ArrowLeftRight} />
    </>
  );
}
