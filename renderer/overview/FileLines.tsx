import type { Selection } from '../../app/model/excerpt';
import { reachedText } from '../../app/model/project';
import { pathOf } from '../../app/model/report';
import { ROLES } from '../../app/model/roles';
import { attributeChanges, fileLabel, formatCount, plural, visible } from '../../app/model/wording';
import { showInEditor } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { useMinifiedText } from '../file/MinifiedLabel';
import { useFolds } from '../folds/store';
import { MarkCounts } from '../insights/MarkCounts';
import { useMarksOf } from '../insights/marks';
import { useProject } from '../project/store';
import { ViewedBox } from '../review/ViewedBox';
import { Excerpt } from './Excerpt';
import { EXCERPT_LINE_HEIGHT } from './items';

export function FileHeading({ file, lines, selection }: { file: number; lines: number; selection: Selection }) {
  const row = useComparison((state) => state.files[file]!);
  const counts = useComparison((state) => state.counts[file]!);
  const limit = useFolds(({ summary }) => summary?.degraded.find(({ path }) => path === pathOf(row))?.reason);
  const { toRead, role, reason } = useFolds(({ summary }) => summary!.files[file]!);
  const isToRead = selection in ROLES;
  const folded = counts.added + counts.removed - toRead;
  const marks = useMarksOf(row);
  const minified = useMinifiedText(row);
  const reached = useProject((state) => state.reached);
  const facts = [
    ...(counts.binary ? ['binary'] : []),
    ...attributeChanges(row),
    ...(lines > 0 ? [plural(lines, 'line')] : []),
    ...(reached && (selection === 'runs' || selection === 'vendored')
      ? [reachedText(reached.get(file)?.lines ?? 0)]
      : []),
    ...(minified ? [minified] : []),
    ...(isToRead && toRead > lines ? [`${formatCount(toRead - lines)} in other roles`] : []),
    ...(isToRead && folded > 0 ? [`${formatCount(folded)} folded`] : []),
  ];
  return (
    <div className={lines > 0 ? 'excerpt-file' : 'excerpt-file alone'}>
      <header>
        <button onClick={() => showInEditor(file)}>
          <StatusLetter status={row.status} />
          <PathText path={fileLabel(row)} />
          <MarkCounts marks={marks} />
          <span className="muted reason truncate">{role === selection && visible(reason)}</span>
          <span className="muted facts">{facts.join(' · ')}</span>
        </button>
        <ViewedBox file={file} />
      </header>
      {limit && isToRead && <p>{visible(limit)}</p>}
    </div>
  );
}

export function FileLines(question: { file: number; selection: Selection; skip: number; count: number }) {
  const answer = useQuery('selectedLines', question);
  return (
    <div className="excerpt" style={answer ? undefined : { height: (question.count + 2) * EXCERPT_LINE_HEIGHT }}>
      {answer?.error && <p role="alert">{answer.error}</p>}
      <Excerpt file={question.file} lines={answer?.value ?? []} withNotes={question.selection !== 'all'} />
    </div>
  );
}
