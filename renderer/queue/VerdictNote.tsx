import { MAX_NOTE_LENGTH } from '../../app/model/review';
import { focusQueueList } from './steps';
import { useQueue } from './store';

/** Its text goes with the next verdict on what is selected. */
export function VerdictNote() {
  const note = useQueue((state) => state.note);
  return (
    <input
      className="field queue-note"
      aria-label="Note"
      placeholder="A note for your verdict (optional)"
      maxLength={MAX_NOTE_LENGTH}
      value={note}
      onChange={({ target }) => useQueue.setState({ note: target.value })}
      onKeyDown={({ key }) => (key === 'Enter' || key === 'Escape') && focusQueueList()}
    />
  );
}
