import { ArrowRight, ChevronDown, ChevronRight } from 'lucide-react';
import { type GroupSummary, type Member, groupExtent } from '../../app/model/folds';
import { pathOf } from '../../app/model/report';
import { plural, visible, visibleLines } from '../../app/model/wording';
import { showInEditor } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { PathText } from '../controls/PathText';
import { markEdit, useReview } from '../review/store';
import { Excerpt } from './Excerpt';
import { useFolds } from '../folds/store';
import { isEditViewed } from '../review/edits';

export function MemberLink({ member, note }: { member: Member; note?: 'example' | 'odd' }) {
  const path = useComparison((state) => pathOf(state.files[member.file]!));
  const side = member.new[0] < member.new[1] ? 'new' : 'old';
  const line = member[side][0] + 1;
  return (
    <button className="member" onClick={() => showInEditor(member.file, { side, line })}>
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

/** Marks the files that have nothing else to read, once their other repeated edits are ticked too. */
function GroupTick({ group }: { group: GroupSummary }) {
  const { completes, files } = group;
  const viewed = useReview((state) => isEditViewed(group, state));
  const others = files - completes.length;
  return (
    <span className="group-tick">
      {others > 0 && <span className="muted truncate">{plural(others, 'file has', 'files have')} more to read</span>}
      <label className="viewed-box" title="Mark this edit as viewed">
        <input
          type="checkbox"
          checked={viewed}
          onChange={() => markEdit(useFolds.getState().summary!.groups, group, !viewed)}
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
