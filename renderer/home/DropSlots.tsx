import { ArrowRight, FileArchive, Plus, X } from 'lucide-react';
import { runCommand } from '../commands/registry';
import { PathText } from '../controls/PathText';
import { Predecessor } from './Predecessor';
import { ProjectQuestion } from './ProjectQuestion';
import { setFirstSide, useFirstSide } from './slots';

function EmptySlot({ side, hint }: { side: string; hint: string }) {
  return (
    <button className="slot" onClick={() => runCommand('open')}>
      <span className="slot-side">{side}</span>
      <Plus aria-hidden />
      <span className="muted">{hint}</span>
    </button>
  );
}

export function DropSlots() {
  const { first } = useFirstSide();
  return (
    <section className="slots" aria-label="Files to compare">
      {first ? (
        <div className="slot filled">
          <span className="slot-side">Old</span>
          <FileArchive aria-hidden />
          <PathText path={first.label} />
          <button className="button quiet icon" aria-label={`Remove ${first.label}`} onClick={() => setFirstSide(null)}>
            <X aria-hidden />
          </button>
        </div>
      ) : (
        <EmptySlot side="Old" hint="Drop an archive, a folder or a lockfile" />
      )}
      <ArrowRight className="muted" aria-hidden />
      <EmptySlot side="New" hint={first ? 'Now drop the new version' : 'Or drop both at once'} />
      {first?.kind === 'chosen' && !first.looksLike && <Predecessor key={first.token} source={first} />}
      {first?.kind === 'chosen' && first.looksLike === 'project' && (
        <ProjectQuestion key={first.token} folder={first} />
      )}
    </section>
  );
}
