import './file.css';
import { ArrowDown, ArrowUp, FileWarning, UnfoldVertical } from 'lucide-react';
import { Suspense, lazy, useEffect, useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { fileLabel, visible } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { selectFile, useNavigation } from '../comparison/navigation';
import { useOddities } from '../comparison/oddities';
import { fileAt, useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { Banner } from '../controls/Banner';
import { CommandButton } from '../controls/CommandButton';
import { LineCounts } from '../controls/LineCounts';
import { Message } from '../controls/Message';
import { PathText } from '../controls/PathText';
import { StatusBadge } from '../controls/StatusMark';
import { stepFile } from '../tree/listed-files';
import { BinaryFacts } from './BinaryFacts';

const TextDiff = lazy(async () => ({ default: (await import('./TextDiff')).TextDiff }));

function OddityBanners({ file }: { file: FileRow }) {
  return useOddities(file)
    .slice(0, 4)
    .map(({ side, message }, index) => (
      <Banner key={index} warning>
        {side === 'old' ? 'Old' : 'New'}: {visible(message)}
      </Banner>
    ));
}

function SelectedFile({ id }: { id: number }) {
  const answer = useQuery('fileView', { file: id });
  const file = useComparison((state) => fileAt(state, answer?.question.file ?? id));
  const counts = useComparison((state) => file && state.counts[file.id]);
  const [wholeFile, setWholeFile] = useState(false);
  const view = answer?.value;
  useCommand('toggleWholeFile', () => setWholeFile(!wholeFile), view?.kind === 'text');
  useCommand('nextChange', () => stepFile(1), view?.kind !== 'text');
  useCommand('previousChange', () => stepFile(-1, 'last-change'), view?.kind !== 'text');
  if (!file) return null;

  return (
    <section className="pane" aria-label="Selected file" aria-busy={answer?.question.file !== id}>
      <div className="bar">
        <StatusBadge status={file.status} />
        <h2 className="file-name selectable">
          <PathText path={fileLabel(file)} />
        </h2>
        <LineCounts counts={counts} />
        <span className="spacer" />
        <CommandButton command="previousChange" icon={ArrowUp} />
        <CommandButton command="nextChange" icon={ArrowDown} />
        <CommandButton command="toggleWholeFile" icon={UnfoldVertical} pressed={wholeFile} />
      </div>
      <OddityBanners file={file} />
      {view && view.statements.length > 0 && <Banner>{view.statements.join(' ')}</Banner>}
      {answer?.error !== undefined && (
        <Message icon={FileWarning} title="This file could not be shown" role="alert">
          <p>{visible(answer.error)}</p>
        </Message>
      )}
      {view?.kind === 'binary' && <BinaryFacts file={file} view={view} />}
      <Suspense>{view?.kind === 'text' && <TextDiff file={file} view={view} wholeFile={wholeFile} />}</Suspense>
    </section>
  );
}

export function FilePane() {
  const selected = useNavigation((state) => state.selected);
  const first = useComparison((state) => state.files[0]);
  useEffect(() => {
    if (selected === null && first) selectFile(first.id);
  }, [selected, first]);
  return selected !== null && <SelectedFile id={selected} />;
}
