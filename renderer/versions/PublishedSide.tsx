import { publishedSource } from '../../app/model/published-source';
import type { Side } from '../../app/model/report';
import type { Source, Wanted } from '../../app/model/source';
import { type ComparisonState, compare, useComparison } from '../comparison/store';
import { FilePicker, VersionPicker } from './VersionPicker';

/** The published version on one side, as far as it is known; null for a local side or for nothing. */
export function wantedOn({ sources, sides }: Pick<ComparisonState, 'sources' | 'sides'>, side: Side): Wanted | null {
  const [source, origin] = [sources?.[side], sides?.[side].origin];
  if (source?.kind === 'published') return source;
  return origin ? { ecosystem: origin.ecosystem, name: origin.name, version: origin.version } : null;
}

/** A side from history that was published is named again, so that its file is paired afresh with the other's. */
function change(side: Side, wanted: Wanted): void {
  const state = useComparison.getState();
  const sourceOf = (each: Side): Source => {
    const named = each === side ? wanted : wantedOn(state, each);
    return named ? publishedSource(named) : state.sources![each];
  };
  compare({ old: sourceOf('old'), new: sourceOf('new') });
}

/** The pickers of one side: its version, and its file where a release has several. */
export function PublishedSide({ side, wanted }: { side: Side; wanted: Wanted }) {
  const origin = useComparison((state) => state.sides?.[side].origin);
  const pkg = { ecosystem: wanted.ecosystem, name: wanted.name };
  return (
    <span className="published-side">
      <VersionPicker
        side={side}
        pkg={pkg}
        version={wanted.version}
        onPick={(version) => change(side, { ...pkg, version })}
      />
      {origin?.variant && (
        <>
          <span className="separator"> · </span>
          <FilePicker
            side={side}
            pkg={pkg}
            version={origin.version}
            file={origin.file}
            variant={origin.variant}
            onPick={(file) => change(side, { ...pkg, version: origin.version, file })}
          />
        </>
      )}
    </span>
  );
}
