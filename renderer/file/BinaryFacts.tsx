import { Binary } from 'lucide-react';
import type { FileRow } from '../../app/model/comparison-events';
import type { BinaryView } from '../../app/model/file-view';
import { SIDES } from '../../app/model/report';
import { plural } from '../../app/model/wording';
import { Message } from '../controls/Message';

export function BinaryFacts({ file, view }: { file: FileRow; view: BinaryView }) {
  const verb = file.status === 'added' || file.status === 'removed' ? file.status : 'changed';
  return (
    <Message icon={Binary} title={view.sha256.old === view.sha256.new ? 'Binary file' : `Binary file ${verb}`}>
      <dl className="binary-facts selectable">
        {SIDES.filter((side) => view.sha256[side] !== null).map((side) => (
          <div key={side}>
            <dt>{side === 'old' ? 'Old' : 'New'}</dt>
            <dd>
              {plural(file[`${side}Size`]!, 'byte')}
              <code className="muted">SHA-256 {view.sha256[side]}</code>
            </dd>
          </div>
        ))}
      </dl>
    </Message>
  );
}
