import type { Side } from '../../app/model/report';
import type { Wanted } from '../../app/model/source';
import { useComparison } from '../comparison/store';
import { FilePicker, VersionPicker } from './VersionPicker';
import { showError } from '../shell/notices';
import { changeSides } from './change-sides';

const change = (side: Side, wanted: Wanted) => changeSides({ [side]: wanted }).catch(showError);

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
