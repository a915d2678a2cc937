import type { Place } from '../../app/model/insights';
import { visible } from '../../app/model/wording';
import { findFile } from '../comparison/find-file';
import { showInEditor } from '../comparison/navigation';
import { PathText } from '../controls/PathText';

export async function openPlace({ side, path, line }: Place): Promise<void> {
  const file = await findFile((each) => each[`${side}Path`] === path);
  if (file) showInEditor(file.id, line === null ? null : { side, line });
}

/** Leads to a row's line in the diff. It covers its whole row, so the row is one target. */
export function PlaceLink({ place, label }: { place: Place; label?: string }) {
  if (place.path === null) return null;
  const where = place.line === null ? place.path : `${place.path}:${place.line}`;
  return (
    <button className="insight-place" onClick={() => void openPlace(place)}>
      {label === undefined ? <PathText path={where} /> : <span title={visible(where)}>{visible(label)}</span>}
    </button>
  );
}
