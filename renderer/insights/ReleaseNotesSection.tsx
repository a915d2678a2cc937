import './release-notes.css';
import type { Insights } from '../../app/model/insights';
import { type ReleaseNote, notesSource } from '../../app/model/release-notes';
import { plural, visible } from '../../app/model/wording';
import { InsightSection } from './InsightSection';
import { NoteText } from './NoteText';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

function drawNote(note: ReleaseNote) {
  const { kind, version, heading } = note;
  const tag = kind === 'other' ? (heading?.toLowerCase() ?? '') : kind;
  return (
    <>
      <span className={`insight-tag truncate note-${kind}`} title={heading ? visible(heading) : undefined}>
        {visible(tag)}
      </span>
      <NoteText note={note} />
      <PlaceLink place={note} label={version} />
    </>
  );
}

/** The author's notes on the releases in the range, security and breaking ones first. */
export function ReleaseNotesSection({ releaseNotes }: Pick<Insights, 'releaseNotes'>) {
  if (!releaseNotes) return null;
  const { releases, notes, omitted } = releaseNotes;
  const counted = (kind: ReleaseNote['kind']) => notes.filter((note) => note.kind === kind).length;
  const summary = [
    `${plural(notes.length + omitted, 'note')} on ${releases.length > 1 ? plural(releases.length, 'release') : visible(releases[0]!.version)}`,
    counted('security') > 0 && `${counted('security')} on security`,
    counted('breaking') > 0 && `${counted('breaking')} breaking`,
  ];
  return (
    <InsightSection title="Release notes" summary={summary.filter(Boolean).join(', ')}>
      <Rows items={notes} first={3} label="Release notes">
        {drawNote}
      </Rows>
      <p className="insight-remark">
        {visible(notesSource(releaseNotes))}
        {omitted > 0 && ` The last ${plural(omitted, 'note is', 'notes are')} not listed here.`}
      </p>
    </InsightSection>
  );
}
