import type { SmallDiff } from '../../app/model/small-diff';
import { plural } from '../../app/model/wording';
import { drawPiece } from '../changes/LineText';
import { piecesOf } from '../changes/pieces';

const KINDS = { '+': 'added', '-': 'removed', ' ': 'context' };

/** What changed within a type or a field of the manifest. */
export function SmallDiffLines({ diff: { lines, more } }: { diff: SmallDiff }) {
  return (
    <span className="small-diff">
      {lines.map(({ sign, text, words }, at) => (
        <span key={at} className={KINDS[sign]}>
          <span className="sign">{sign === '-' ? '−' : sign}</span>
          <code className="coloured">{piecesOf(text, [], words ?? [], null).map(drawPiece)}</code>
        </span>
      ))}
      {more > 0 && <span className="rest-of-diff">and {plural(more, 'more changed line')}</span>}
    </span>
  );
}
