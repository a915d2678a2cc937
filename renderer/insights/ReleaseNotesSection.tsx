import './release-notes.css';
import type { Insights } from '../../app/model/insights';
import { type NoteBlock, type ReleaseNote, notesSource } from '../../app/model/release-notes';
import { plural, visible, visibleLines } from '../../app/model/wording';
import { InsightSection } from './InsightSection';
import { PlaceLink } from './PlaceLink';
import { Rows } from './Rows';

/** A long note would push the others off the screen. Its row leads to the whole of it. */
const SHOWN_BLOCKS = 8;

function drawBlock({ kind, depth, spans }: NoteBlock, index: number) {
  const style = { marginLeft: `${Math.max(0, depth - Number(kind !== 'item')) * 14}px` };
  if (kind === 'code')
    return (
      <pre key={index} style={style}>
        {visibleLines(spans[0]!.text)}
      </pre>
    );
  return (
    <p key={index} className={kind === 'item' && depth > 0 ? 'item' : undefined} style={style}>
      {spans.map(({ text, code }, at) => (code ? <code key={at}>{visible(text)}</code> : visible(text)))}
    </p>
  );
}

function drawNote(note: ReleaseNote) {
  const { kind, version, heading, blocks } = note;
  const tag = kind === 'other' ? (heading?.toLowerCase() ?? '') : kind;
  return (
    <>
      <span className={`insight-tag truncate note-${kind}`} title={heading ? visible(heading) : undefined}>
        {visible(tag)}
      </span>
      <div className="insight-text release-note">
        {blocks.slice(0, SHOWN_BLOCKS).map(drawBlock)}
        {blocks.length > SHOWN_BLOCKS && (
          <p className="muted">and {plural(blocks.length - SHOWN_BLOCKS, 'more line')}</p>
        )}
      </div>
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
