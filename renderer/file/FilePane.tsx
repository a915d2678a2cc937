import './file.css';
import { ArrowDown, ArrowUp, UnfoldVertical } from 'lucide-react';
import { useEffect, useState } from 'react';
import { fileLabel } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { useCounts, useFile } from '../comparison/inner-archives';
import { selectFile, useNavigation } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { CommandButton } from '../controls/CommandButton';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { Segments } from '../controls/Segments';
import { StatusBadge } from '../controls/StatusMark';
import { ViewedBox } from '../review/ViewedBox';
import { stepFile } from '../tree/listed-files';
import { NotShown, Presented } from './Presented';
import { type Presentation, presentationsOf } from './presentations';
import { useFileView } from './use-file-view';

function SelectedFile({ id }: { id: number }) {
  const answer = useFileView(id, 'best');
  const shownId = answer?.file ?? id;
  const file = useFile(shownId);
  const counts = useCounts(shownId);
  const [wholeFile, setWholeFile] = useState(false);
  const [chosen, setChosen] = useState<Record<number, Presentation>>({});
  const view = answer?.view;
  const choices = view ? presentationsOf(view) : [];
  const index = Math.max(
    0,
    choices.findIndex(([each]) => each === chosen[shownId]),
  );
  const as = choices[index]?.[0];
  const choose = (presentation: Presentation) => setChosen({ ...chosen, [shownId]: presentation });
  const hasLines = as === 'best' || as === 'raw' || as === 'strings';

  useCommand('toggleWholeFile', () => setWholeFile(!wholeFile), hasLines);
  useCommand('nextPresentation', () => choose(choices[(index + 1) % choices.length]![0]), choices.length > 1);
  useCommand('nextChange', () => stepFile(1), !hasLines && as !== 'hex');
  useCommand('previousChange', () => stepFile(-1, 'last-change'), !hasLines && as !== 'hex');
  if (!file) return null;

  return (
    <section className="pane selected-file" aria-label="Selected file" aria-busy={answer?.file !== id}>
      <div className="bar">
        <StatusBadge status={file.status} />
        <h2 className="file-name selectable">
          <PathText path={fileLabel(file)} />
        </h2>
        <LineCounts counts={counts} />
        <span className="spacer" />
        {as && choices.length > 1 && <Segments label="Show as" choices={choices} value={as} onChange={choose} />}
        <ViewedBox file={file.id} />
        <CommandButton command="previousChange" icon={ArrowUp} />
        <CommandButton command="nextChange" icon={ArrowDown} />
        <CommandButton command="toggleWholeFile" icon={UnfoldVertical} pressed={wholeFile} />
      </div>
      {answer?.error !== undefined && <NotShown error={answer.error} />}
      {view && as && <Presented file={file} view={view} as={as} wholeFile={wholeFile} />}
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
