import './file.css';
import { ArrowDown, ArrowUp, UnfoldVertical } from 'lucide-react';
import { useEffect } from 'react';
import { fileLabel } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { useCounts, useFile } from '../comparison/inner-archives';
import { openModel } from '../comparison/model';
import { reportPosition, useReading } from '../comparison/position';
import { CommandButton } from '../controls/CommandButton';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { Segments } from '../controls/Segments';
import { StatusBadge } from '../controls/StatusMark';
import { ViewedBox } from '../review/ViewedBox';
import { useSettings } from '../settings/store';
import { stepFile, useListing } from '../tree/listed-files';
import { NotShown, Presented } from './Presented';
import { presentationsOf } from './presentations';
import { useFileView } from './use-file-view';
import { choosePresentation, toggleWholeFile, useChoices } from '../comparison/choices';
import { writeNote } from '../review/store';
import { placeOfFile } from '../../app/model/review';
import { pathOf } from '../../app/model/report';
import { FileNotes } from './FileNotes';
import type { Presentation } from './presentations';
import { RoleLabel } from './RoleLabel';
import { MinifiedLabel } from './MinifiedLabel';

function SelectedFile({ id }: { id: number }) {
  const answer = useFileView(id, 'best');
  const ignoreWhitespace = useSettings((settings) => settings.ignoreWhitespace);
  const shownId = answer?.file ?? id;
  const file = useFile(shownId);
  const counts = useCounts(shownId);
  const wholeFile = useChoices(({ whole }) => whole.has(shownId));
  const chosen = useChoices(({ presentation }) => presentation[shownId]);
  const view = answer?.view;
  const choices = view ? presentationsOf(view) : [];
  const index = Math.max(
    0,
    choices.findIndex(([each]) => each === chosen),
  );
  const as = choices[index]?.[0];
  const choose = (presentation: Presentation) => choosePresentation(shownId, presentation);
  const hasLines = as === 'best' || as === 'raw' || as === 'strings';

  useCommand('toggleWholeFile', () => toggleWholeFile(id), hasLines);
  useCommand('writeNote', () => writeNote(placeOfFile(pathOf(file!)), ''), !hasLines && file?.id === id);
  useCommand('nextPresentation', () => choose(choices[(index + 1) % choices.length]![0]), choices.length > 1);
  useCommand('nextChange', () => stepFile(1), !hasLines && as !== 'hex');
  useCommand('previousChange', () => stepFile(-1, 'last-change'), !hasLines && as !== 'hex');
  if (!file) return null;

  return (
    <section
      className="pane selected-file"
      aria-label="Selected file"
      aria-busy={answer?.file !== id || answer.ignoreWhitespace !== ignoreWhitespace}
      tabIndex={-1}
      data-takes-focus
    >
      <div className="bar">
        <StatusBadge status={file.status} />
        <h2 className="file-name selectable">
          <PathText path={fileLabel(file)} />
        </h2>
        <LineCounts counts={counts} />
        <MinifiedLabel file={file} />
        <RoleLabel file={file.id} />
        {as && choices.length > 1 && <Segments label="Show as" choices={choices} value={as} onChange={choose} />}
        <ViewedBox file={file.id} />
        <CommandButton command="previousChange" icon={ArrowUp} />
        <CommandButton command="nextChange" icon={ArrowDown} />
        <CommandButton command="toggleWholeFile" icon={UnfoldVertical} pressed={wholeFile} />
      </div>
      {!hasLines && <FileNotes file={file} />}
      {answer?.error !== undefined && <NotShown error={answer.error} />}
      {view && as && <Presented file={file} view={view} as={as} wholeFile={wholeFile} />}
    </section>
  );
}

/** A file that has been in sight for longer may be being read. */
const SETTLING_MS = 2000;

/** The tree is soon sorted by role. A file that nobody chose then gives way to the new first. */
function followFirstFile(): void {
  const stop = new AbortController();
  const { jumps } = useReading.getState();
  const since = performance.now();
  function isUntouched(): boolean {
    const now = useReading.getState();
    return (
      now.jumps === jumps && now.target === null && (now.view === 'overview' || performance.now() - since < SETTLING_MS)
    );
  }
  openModel().signal.addEventListener('abort', () => stop.abort());
  stop.signal.addEventListener(
    'abort',
    useListing.subscribe(({ listed, groupOf }, before) => {
      if (groupOf && !before.groupOf && listed[0] && isUntouched()) reportPosition(listed[0].id, null);
    }),
  );
  for (const type of ['keydown', 'pointerdown', 'wheel'])
    addEventListener(type, () => stop.abort(), { capture: true, passive: true, signal: stop.signal });
}

export function FilePane() {
  const selected = useReading((state) => state.selected);
  const first = useListing(({ listed }) => listed[0]);
  useEffect(() => {
    if (selected !== null || !first) return;
    reportPosition(first.id, null);
    followFirstFile();
  }, [selected, first]);
  const id = selected ?? first?.id;
  return id !== undefined && <SelectedFile id={id} />;
}
