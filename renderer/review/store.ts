import { create } from 'zustand';
import type { OpenReview } from '../../app/model/ipc/review';
import { type Note, type NotePlace, type Review, type Verdict, samePlace } from '../../app/model/review';
import { call } from '../bridge';
import { onComparisonChange, useComparison } from '../comparison/store';
import { showError } from '../shell/notices';

interface ReviewState {
  loaded: boolean;
  /** File ids. */
  viewed: ReadonlySet<number>;
  notes: Note[];
  verdict: Review['verdict'];
  /** The note that is being written, and the line that it is about. */
  writing: { place: NotePlace; code: string } | null;
}

export const useReview = create<ReviewState>(() => ({
  loaded: false,
  viewed: new Set(),
  notes: [],
  verdict: null,
  writing: null,
}));

onComparisonChange(() => useReview.setState(useReview.getInitialState()));

let latest = 0;

/** Shows `expected` at once, and then what was really stored. Only the last answer counts: it includes the others. */
async function store(expected: Partial<ReviewState>, ask: (comparison: number) => Promise<OpenReview>): Promise<void> {
  const [turn, comparison, before] = [++latest, useComparison.getState().id, useReview.getState()];
  const isCurrent = () => turn === latest && comparison === useComparison.getState().id;
  useReview.setState(expected);
  try {
    const { viewed, notes, verdict } = await ask(comparison);
    if (isCurrent()) useReview.setState({ loaded: true, viewed: new Set(viewed), notes, verdict });
  } catch (error) {
    if (isCurrent()) useReview.setState({ viewed: before.viewed, notes: before.notes, verdict: before.verdict });
    if (comparison === useComparison.getState().id || Object.keys(expected).length > 0) showError(error);
  }
}

export function loadReview(): Promise<void> {
  return store({}, async (comparison) => {
    const review = await call('openReview', { comparison });
    if (review.notice) showError(review.notice);
    return review;
  });
}

/** Only changed files can be marked; other ids are passed over. */
export function markViewed(fileIds: readonly number[], viewed: boolean): Promise<void> {
  const files = fileIds.filter((id) => id < (useComparison.getState().fileCount ?? 0));
  const marked = useReview.getState().viewed;
  return store({ viewed: viewed ? marked.union(new Set(files)) : marked.difference(new Set(files)) }, (comparison) =>
    call('markViewed', { comparison, files, viewed }),
  );
}

/** A blank text removes the note. */
export function saveNote(note: Note): Promise<void> {
  const others = useReview.getState().notes.filter((other) => !samePlace(other, note));
  return store({ notes: note.text.trim() === '' ? others : [...others, note] }, (comparison) =>
    call('saveNote', { comparison, note }),
  );
}

export function saveVerdict(verdict: Verdict | null): Promise<void> {
  return store({ verdict: verdict && { ...verdict, at: new Date().toISOString() } }, (comparison) =>
    call('saveVerdict', { comparison, verdict }),
  );
}

export function writeNote(place: NotePlace, code: string): void {
  useReview.setState({ writing: { place, code } });
}
