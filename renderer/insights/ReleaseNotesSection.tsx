import './release-notes.css';
import type { Insights, Place } from '../../app/model/insights';
import { type ReleaseNote, notesSource } from '../../app/model/release-notes';
import { plural, visible } from '../../app/model/wording';
import { NotesElsewhere } from '../purpose/NotesElsewhere';
import { usePurpose } from '../purpose/store';
import { InsightSection } from './InsightSection';
import { NoteText } from './NoteText';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

function drawNote(note: ReleaseNote, isOutside: boolean) {
  const { kind, version, heading } = note;
  const tag = kind === 'other' ? (heading?.toLowerCase() ?? '') : kind;
  return (
    <>
      <span className={`insight-tag truncate note-${kind}`} title={heading ? visible(heading) : undefined}>
        {visible(tag)}
      </span>
      <NoteText note={note} />
      {isOutside ? (
        <span className="insight-remark">{visible(version)}</span>
      ) : (
        <PlaceLink place={note} label={version} />
      )}
    </>
  );
}

function Guides({ guides }: { guides: Place[] }) {
  return (
    <Rows items={guides} first={3} label="Upgrade guides">
      {(guide) => (
        <>
          <span className="insight-tag">guide</span>
          <span className="insight-text">The package ships a guide to this upgrade.</span>
          <PlaceLink place={guide} />
        </>
      )}
    </Rows>
  );
}

/** The author's notes on the releases in the range, security and breaking ones first. */
export function ReleaseNotesSection({ releaseNotes, upgradeGuides }: Pick<Insights, 'releaseNotes' | 'upgradeGuides'>) {
  const hasLead = usePurpose(({ notes }) => Boolean(notes?.link ?? notes?.problems.length));
  if (!releaseNotes)
    return (
      (hasLead || upgradeGuides.length > 0) && (
        <InsightSection title="Release notes" summary="">
          <Guides guides={upgradeGuides} />
          <NotesElsewhere />
        </InsightSection>
      )
    );
  const { releases, notes, omitted } = releaseNotes;
  const counted = (kind: ReleaseNote['kind']) => notes.filter((note) => note.kind === kind).length;
  const summary = [
    `${plural(notes.length + omitted, 'note')} on ${releases.length > 1 ? plural(releases.length, 'release') : visible(releases[0]!.version)}`,
    counted('security') > 0 && `${counted('security')} on security`,
    counted('breaking') > 0 && `${counted('breaking')} breaking`,
  ];
  return (
    <InsightSection title="Release notes" summary={summary.filter(Boolean).join(', ')}>
      <Guides guides={upgradeGuides} />
      <Rows items={notes} first={3} label="Release notes">
        {(note) => drawNote(note, releaseNotes.outside !== undefined)}
      </Rows>
      <p className="insight-remark">
        {visible(notesSource(releaseNotes))}
        {omitted > 0 && ` The last ${plural(omitted, 'note is', 'notes are')} not listed here.`}
      </p>
    </InsightSection>
  );
}
