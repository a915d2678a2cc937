import type { Selection } from '../../app/model/excerpt';
import { FOLDS, type FoldTotals, foldCount, foldSentence } from '../../app/model/folds';
import { formatCount, plural } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { useFolds } from '../folds/store';
import { toggleSetting, useSettings } from '../settings/store';

interface Props {
  /** Null while folding is off or under way. */
  totals: FoldTotals | null;
  selection: Selection;
  onSelect(selection: Selection): void;
}

/** The sentence that accounts for every changed line, and the same as a bar. Each part leads to its lines. */
export function FoldBar({ totals, selection, onSelect }: Props) {
  const folding = useSettings((settings) => settings.folding);
  const error = useFolds((state) => state.error);
  const counted = useComparison((state) => state.totals);
  const changed = counted ? plural(counted.added + counted.removed, 'changed line') : 'Counting lines';
  const waiting = error ? `. Folding failed: ${error}` : folding ? ', folding…' : ', none folded';
  const parts = totals && [
    { id: 'to-read' as const, lines: totals.toRead, about: 'Changed lines that are in no fold' },
    ...totals.folds.map(({ kind, lines }) => ({ id: kind, lines, about: FOLDS[kind].about })),
  ];
  const [lead, ...rest] = (totals ? foldSentence(totals) : changed + waiting).split(', ');
  const shown = parts?.some(({ lines }) => lines > 0) ? parts : [];
  return (
    <section className="fold-summary" aria-label="Changed lines">
      <div className="headline">
        <h2 className={totals ? 'truncate' : undefined}>
          <span role="status" aria-label="Lines to read">
            {lead}
            <span className="muted">{rest.map((part) => `, ${part}`)}</span>
          </span>
        </h2>
        <label title="Fold comments and repeated edits (F)">
          <input
            type="checkbox"
            role="switch"
            aria-checked={folding}
            checked={folding}
            onChange={() => toggleSetting('folding')}
          />
          Fold
        </label>
      </div>
      <div className="fold-bar" aria-hidden>
        {shown.map(({ id, lines }) => lines > 0 && <span key={id} data-fold={id} style={{ flexGrow: lines }} />)}
      </div>
      <div className="fold-legend">
        {shown.map(({ id, lines, about }) => (
          <button
            key={id}
            className="button quiet"
            title={about}
            aria-pressed={selection === id}
            onClick={() => onSelect(id)}
          >
            <span className="swatch" data-fold={id} />
            {id === 'to-read' ? `${formatCount(lines)} to read` : foldCount(id, lines)}
          </button>
        ))}
      </div>
    </section>
  );
}
