import type { editor } from 'monaco-editor/editor';
import { type Note, lineLabel } from '../../app/model/review';
import { visibleNote } from '../../app/model/wording';

/** Monaco's own zones, such as those that align the two sides, have 10,000 and so come first. */
const AFTER_OWN_ZONES = 10_001;

/** Draws a note below a line, as wide as the editor and as high as its text needs. Returns a function that removes it. */
export function addNoteZone(
  code: editor.ICodeEditor,
  afterLineNumber: number,
  note: Note,
  onEdit: () => void,
): () => void {
  const domNode = Object.assign(document.createElement('div'), { className: 'note-zone' });
  const card = domNode.appendChild(document.createElement('div'));
  Object.assign(card, {
    className: 'inline-note',
    textContent: visibleNote(note.text),
    title: `Edit this note on ${lineLabel(note)}`,
    onclick: onEdit,
  });
  const zone = { domNode, afterLineNumber, ordinal: AFTER_OWN_ZONES, heightInPx: 36, showInHiddenAreas: true };
  let id = '';
  code.changeViewZones((zones) => (id = zones.addZone(zone)));

  const fitWidth = () => (card.style.width = `${Math.max(0, code.getLayoutInfo().contentWidth - 24)}px`);
  fitWidth();
  const layout = code.onDidLayoutChange(fitWidth);
  const size = new ResizeObserver(() => {
    if (card.offsetHeight === 0 || card.offsetHeight + 8 === zone.heightInPx) return;
    zone.heightInPx = card.offsetHeight + 8;
    code.changeViewZones((zones) => zones.layoutZone(id));
  });
  size.observe(card);
  return () => {
    size.disconnect();
    layout.dispose();
    code.changeViewZones((zones) => zones.removeZone(id));
  };
}
