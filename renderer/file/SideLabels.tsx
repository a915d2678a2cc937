import { SIDES } from '../../app/model/report';
import { titleParts, visible } from '../../app/model/wording';
import { useComparison } from '../comparison/store';

export function SideLabels() {
  const sides = useComparison((state) => state.sides);
  const parts = sides && titleParts(sides);
  return (
    <div className="side-labels">
      {SIDES.map((side) => (
        <span key={side} className="truncate">
          <strong>{side === 'old' ? 'Old' : 'New'}</strong> {visible(parts?.[side] ?? '')}
        </span>
      ))}
    </div>
  );
}
