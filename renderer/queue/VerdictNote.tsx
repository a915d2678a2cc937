import { MAX_NOTE_LENGTH } from '../../app/model/review';
import { focusQueueList } from './steps';
import { typeNote, useQueue } from './store';

/** Its text goes with the next verdict on what is selected. */
export function VerdictNote({ draft }: { draft?: string | null }) {
  const line = useQueue(({ selected }) => selected!);
  const note = useQueue(({ notes }) => notes[line] ?? draft ?? '');
  return (
    <input
      className="field queue-note"
      aria-label="Note"
      placeholder="A note for your verdict (optional)"
      maxLength={MAX_NOTE_LENGTH}
      value={note}
      onChange={({ target }) => typeNote(line, target.value)}
      onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && focusQueueList()}
    />
  );
}
