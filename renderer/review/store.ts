import type { OpenReview } from '../../app/model/ipc/review';
import { type Decision, type Note, type NotePlace, type Review, samePlace } from '../../app/model/review';
import { call } from '../bridge';
import { useComparison } from '../comparison/store';
import { refreshVerdicts } from '../queue/store';
import { showError } from '../shell/notices';
import { type FoldSummary, type GroupSummary } from '../../app/model/folds';
import { comparisonPart, openModel } from '../comparison/model';
import { afterTick } from './edits';

interface ReviewState {
  loaded: boolean;
  /** File ids. */
  viewed: ReadonlySet<number>;
  notes: Note[];
  verdict: Review['verdict'];
  reason: string;
  edits: string[];
  /** Counts the changes that were sent to be stored. */
  turn: number;
  /** The note that is being written, and the line that it is about. */
  writing: { place: NotePlace; code: string } | null;
}

export const useReview = comparisonPart<ReviewState>(() => ({
  loaded: false,
  viewed: new Set(),
  notes: [],
  verdict: null,
  reason: '',
  edits: [],
  turn: 0,
  writing: null,
}));

/** Shows `expected` at once, and then what was really stored. Only the last answer counts: it includes the others. */
async function store(expected: Partial<ReviewState>, ask: (comparison: number) => Promise<OpenReview>): Promise<void> {
  const model = openModel();
  const review = useReview.of(model);
  const before = review.getState();
  const turn = before.turn + 1;
  const settle = ({ viewed, notes, verdict, reason, edits }: Pick<ReviewState, keyof OpenReview>, loaded: boolean) =>
    review.getState().turn === turn && review.setState({ loaded, viewed, notes, verdict, reason, edits });
  review.setState({ ...expected, turn });
  try {
    const stored = await ask(model.id);
    settle({ ...stored, viewed: new Set(stored.viewed) }, true);
  } catch (error) {
    settle(before, before.loaded);
    // A change that was lost is worth saying even after its comparison is closed.
    if (!model.signal.aborted || Object.keys(expected).length > 0) showError(error);
  }
}

export function loadReview(): Promise<void> {
  return store({}, async (comparison) => {
    const review = await call('openReview', { comparison });
    return review;
  });
}

function marksWith(files: number[], viewed: boolean): ReadonlySet<number> {
  return useReview.getState().viewed[viewed ? 'union' : 'difference'](new Set(files));
}

/** Only changed files can be marked; other ids are passed over. */
export function markViewed(fileIds: readonly number[], viewed: boolean): Promise<void> {
  const files = fileIds.filter((id) => id < (useComparison.getState().fileCount ?? 0));
  return store({ viewed: marksWith(files, viewed) }, (comparison) => call('markViewed', { comparison, files, viewed }));
}

export function markEdit(all: GroupSummary[], edit: GroupSummary, viewed: boolean): Promise<void> {
  const { edits, files } = afterTick(all, edit, viewed, useReview.getState());
  return store({ edits, viewed: marksWith(files, viewed) }, (comparison) =>
    call('markEdits', { comparison, edits, files, viewed }),
  );
}

export function saveFoldedFiles(summary: FoldSummary): Promise<void> {
  const files = summary.files.flatMap(({ needsReading }, id) => (needsReading ? [] : id));
  return store({}, (comparison) => call('saveFoldedFiles', { comparison, files }));
}

export function saveReason(reason: string): Promise<void> {
  return store({ reason }, (comparison) => call('saveReason', { comparison, reason }));
}

/** A blank text removes the note. */
export function saveNote(note: Note): Promise<void> {
  const others = useReview.getState().notes.filter((other) => !samePlace(other, note));
  return store({ notes: note.text.trim() === '' ? others : [...others, note] }, (comparison) =>
    call('saveNote', { comparison, note }),
  );
}

export function saveVerdict(decision: Decision['decision'], note: string): Promise<void> {
  const verdict = decision && { decision, note, at: new Date().toISOString() };
  return store({ verdict }, (comparison) =>
    call('saveVerdict', { comparison, decision, note }).finally(refreshVerdicts),
  );
}

export function writeNote(place: NotePlace, code: string): void {
  useReview.setState({ writing: { place, code } });
}
