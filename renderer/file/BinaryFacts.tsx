import type { FileRow } from '../../app/model/comparison-events';
import type { BinaryView } from '../../app/model/file-view';
import { SIDES } from '../../app/model/report';
import { plural } from '../../app/model/wording';

export function BinaryFacts({ file, view }: { file: FileRow; view: BinaryView }) {
  return (
    <dl className="binary-facts selectable">
      {SIDES.filter((side) => view.sha256[side] !== null).map((side) => (
        <div key={side}>
          <dt>{side === 'old' ? 'Old' : 'New'}</dt>
          <dd>
            {view.type[side]}, {plural(file[`${side}Size`]!, 'byte')}
            <code className="muted truncate" title={view.sha256[side]!}>
              SHA-256 {view.sha256[side]}
            </code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
