import { ArrowRight, FileArchive, FileText, Plus, X } from 'lucide-react';
import type { Side } from '../../app/model/report';
import { PathText } from '../controls/PathText';
import { showError } from '../shell/notices';
import { Predecessor } from './Predecessor';
import { ProjectQuestion } from './ProjectQuestion';
import { chooseSides } from './offers';
import { emptySlots, useSlots } from './slots';

const FIRST_HINTS = { old: 'Drop an archive, a folder or a lockfile', new: 'Or drop both at once' };

function Slot({ side }: { side: Side }) {
  const { waiting } = useSlots();
  const isText = waiting?.source.kind === 'chosen' && waiting.source.looksLike === 'lockfile';
  const name = <span className="slot-side">{side === 'old' ? 'Old' : 'New'}</span>;
  if (waiting && (waiting.aim ?? 'old') === side) {
    return (
      <div className="slot filled" data-slot={side}>
        {name}
        {isText ? <FileText aria-hidden /> : <FileArchive aria-hidden />}
        <PathText path={waiting.source.label} />
        <button className="button quiet icon" aria-label={`Remove ${waiting.source.label}`} onClick={emptySlots}>
          <X aria-hidden />
        </button>
      </div>
    );
  }
  return (
    <button className="slot" data-slot={side} onClick={() => chooseSides('archives', side).catch(showError)}>
      {name}
      <Plus aria-hidden />
      <span className="muted">
        {waiting ? `Now drop the ${side} ${isText ? 'lockfile' : 'version'}` : FIRST_HINTS[side]}
      </span>
    </button>
  );
}

export function DropSlots() {
  const first = useSlots(({ waiting }) => waiting?.source);
  return (
    <section className="slots" aria-label="Files to compare">
      <Slot side="old" />
      <ArrowRight className="muted" aria-hidden />
      <Slot side="new" />
      {!first && (
        <p className="slots-hint muted">
          Drop a project’s folder to review its branch, or to see what it could upgrade.
        </p>
      )}
      {first?.kind === 'chosen' && first.looksLike !== 'project' && <Predecessor key={first.token} source={first} />}
      {first?.kind === 'chosen' && first.looksLike === 'project' && (
        <ProjectQuestion key={first.token} folder={first} />
      )}
    </section>
  );
}
