import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import type { Note } from '../../app/model/review';
import { NoteCard } from '../review/NoteCard';
import { useReview, writeNote } from '../review/store';

/** A file's notes, apart from those that are drawn under their lines. */
export function FileNotes({ file, except = [] }: { file: FileRow; except?: readonly Note[] }) {
  const notes = useReview((state) => state.notes).filter(
    (note) => note.path === pathOf(file) && !except.includes(note),
  );
  if (notes.length === 0) return null;
  return (
    <div className="file-notes">
      {notes.map((note, index) => (
        <NoteCard key={index} note={note} onEdit={() => writeNote(note, '')} />
      ))}
    </div>
  );
}
