import { type ReleaseNotes, noteGroups, notesSource } from '../../app/model/release-notes';
import { plural, visible } from '../../app/model/wording';
import { NoteText } from '../insights/NoteText';

export function QueueReleaseNotes({ releaseNotes }: { releaseNotes: ReleaseNotes }) {
  const { omitted } = releaseNotes;
  return (
    <section className="queue-release-notes">
      <h3>Release notes</h3>
      {noteGroups(releaseNotes).map(({ title, notes }, at) => (
        <div key={at}>
          <h4>{visible(title)}</h4>
          {notes.map((note, index) => (
            <div key={index}>
              {note.label && <p className="muted">{visible(note.label)}</p>}
              <NoteText note={note} />
            </div>
          ))}
        </div>
      ))}
      <p className="muted">
        {omitted > 0 && `${plural(omitted, 'more note is', 'more notes are')} in the comparison. `}
        {visible(notesSource(releaseNotes))}
      </p>
    </section>
  );
}
