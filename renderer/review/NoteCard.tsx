import { MessageSquare } from 'lucide-react';
import { type Note, lineLabel } from '../../app/model/review';

export function NoteCard({ note, onEdit }: { note: Note; onEdit(): void }) {
  return (
    <button className="note-card" title="Edit this note" onClick={onEdit}>
      <MessageSquare aria-hidden />
      <span className="spacer">{note.text}</span>
      <span className="muted">{lineLabel(note)}</span>
    </button>
  );
}
