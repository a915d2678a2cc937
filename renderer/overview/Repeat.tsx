import { ArrowRight, ChevronDown, ChevronRight } from 'lucide-react';
import { type GroupSummary, type Member, groupExtent } from '../../app/model/folds';
import { pathOf } from '../../app/model/report';
import { plural, visible, visibleLines } from '../../app/model/wording';
import { openFile } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { PathText } from '../controls/PathText';
import { markViewed, useReview } from '../review/store';
import { Excerpt } from './Excerpt';

export function MemberLink({ member, note }: { member: Member; note?: 'example' | 'odd' }) {
  const path = useComparison((state) => pathOf(state.files[member.file]!));
  const side = member.new[0] < member.new[1] ? 'new' : 'old';
  const line = member[side][0] + 1;
  return (
    <button className="member" onClick={() => openFile(member.file, { side, line })}>
      {note === 'example' && <span className="muted">For example, in</span>}
      <PathText path={`${path}:${line}`} />
      {note === 'odd' && <span className="line-note odd">odd one out</span>}
    </button>
  );
}

function Rule({ rule, sources }: GroupSummary) {
  return (
    <div className="rule selectable">
      {(rule.old === '' || rule.new === '') && <span className="muted">{rule.old === '' ? 'Adds' : 'Removes'}</span>}
      {rule.old !== '' && <code className="removed">{visibleLines(rule.old)}</code>}
      {rule.old !== '' && rule.new !== '' && <ArrowRight role="img" aria-label="becomes" />}
      {rule.new !== '' && <code className="added">{visibleLines(rule.new)}</code>}
      {sources.map((source) => (
        <p key={source} className="muted">
          {visible(source)}
        </p>
      ))}
    </div>
  );
}

/** Marks the files that have nothing else to read. The others keep their own ticks. */
function GroupTick({ group: { completes, files } }: { group: GroupSummary }) {
  const viewed = useReview((state) => completes.length > 0 && completes.every((file) => state.viewed.has(file)));
  const others = files - completes.length;
  return (
    <span className="group-tick">
      {others > 0 && <span className="muted truncate">{plural(others, 'file has', 'files have')} more to read</span>}
      <label className="viewed-box" title={`Mark ${plural(completes.length, 'file')} as viewed`}>
        <input
          type="checkbox"
          disabled={completes.length === 0}
          checked={viewed}
          onChange={() => markViewed(completes, !viewed)}
        />
        Viewed
      </label>
    </span>
  );
}

interface Props {
  group: GroupSummary;
  isOpen: boolean;
  onToggle(): void;
}

/** A repeated edit: its rule, how often it is made, and one example. */
export function Repeat({ group, isOpen, onToggle }: Props) {
  const lines = useQuery('memberLines', group.example)?.value;
  const extent = groupExtent(group.times, group.files);
  return (
    <article className="repeat" aria-label={extent}>
      <header>
        <button className="button quiet" aria-expanded={isOpen} title="List every place" onClick={onToggle}>
          {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          <strong>{extent}</strong>
          {group.odd > 0 && <span className="line-note odd">{plural(group.odd, 'odd one out', 'odd ones out')}</span>}
        </button>
        <GroupTick group={group} />
      </header>
      <Rule {...group} />
      <MemberLink member={group.example} note="example" />
      <div className="excerpt" style={lines ? undefined : { height: 120 }}>
        <Excerpt file={group.example.file} lines={lines ?? []} withNotes={false} />
      </div>
    </article>
  );
}
