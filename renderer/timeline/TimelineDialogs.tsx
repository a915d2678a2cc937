import './timeline.css';
import { useCommand } from '../commands/registry';
import { useReading } from '../comparison/position';
import { useComparison } from '../comparison/store';
import { TimelineDialog } from './TimelineDialog';
import { TraceDialog } from './TraceDialog';
import { LAST_LINE, hunkQuestion, useHasReleases, useTimeline } from './store';

function askAboutPosition(): void {
  const { selected, target } = useReading.getState();
  const file = useComparison.getState().files[selected!]!;
  const place = target === 'last-change' ? ({ side: 'new', line: LAST_LINE } as const) : target;
  useTimeline.setState({ dialog: hunkQuestion(file, place) });
}

/** The two commands about the releases between the sides, and their dialogs. */
export function TimelineDialogs() {
  const hasReleases = useHasReleases();
  const dialog = useTimeline((state) => state.dialog);
  const changed = useComparison((state) => state.files.length);
  const isOnChange = useReading(({ selected, view }) => view !== 'overview' && selected !== null && selected < changed);
  useCommand('showTimeline', () => useTimeline.setState({ dialog: 'timeline' }), hasReleases);
  useCommand('whichRelease', askAboutPosition, hasReleases && isOnChange);
  return dialog === 'timeline' ? <TimelineDialog /> : dialog && <TraceDialog {...dialog} />;
}
