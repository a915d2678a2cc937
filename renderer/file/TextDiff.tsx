import { useEffect, useMemo, useRef, useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import type { TextView } from '../../app/model/file-view';
import { SIDES, pathOf } from '../../app/model/report';
import { useCommand } from '../commands/registry';
import { useNavigation } from '../comparison/navigation';
import { Banner } from '../controls/Banner';
import { useFileFolds } from '../folds/store';
import { DiffEditor } from '../monaco/diff-editor';
import { useReview, writeNote } from '../review/store';
import { useSettings } from '../settings/store';
import { stepFile } from '../tree/listed-files';
import { SideLabels } from './SideLabels';

/** Monaco makes a widget for every hidden region at once, so a file with more changes is shown whole. */
const MAX_HIDDEN_REGIONS = 300;
const MAX_DRAWN_COLUMNS = 10_000;

function hasCutLine(text: string): boolean {
  for (let start = 0, end; start + MAX_DRAWN_COLUMNS < text.length; start = end + 1)
    if ((end = text.lastIndexOf('\n', start + MAX_DRAWN_COLUMNS)) < start) return true;
  return false;
}

interface Props {
  file: FileRow;
  view: TextView;
  wholeFile: boolean;
}

export function TextDiff({ file, view, wholeFile }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<DiffEditor>(null);
  const [drawn, setDrawn] = useState<TextView | null>(null);
  const { layout, wrap } = useSettings();
  const target = useNavigation((state) => state.target);
  // Two columns help only where both have something of their own to show.
  const sideBySide = layout === 'split' && view.changes.length > 0 && file.oldPath !== null && file.newPath !== null;
  const showAll = wholeFile || view.changes.length === 0 || view.changes.length > MAX_HIDDEN_REGIONS;
  const notes = useReview((state) => state.notes);
  const folds = useFileFolds(file.id);
  const path = pathOf(file);
  const isCut = useMemo(() => SIDES.some((side) => hasCutLine(view.text[side])), [view]);

  useEffect(() => {
    const created = new DiffEditor(host.current!);
    editor.current = created;
    return () => created.dispose();
  }, []);
  useEffect(() => editor.current!.configure({ sideBySide, wrap, wholeFile: showAll }), [sideBySide, wrap, showAll]);
  useEffect(() => void editor.current!.show(view).then((shown) => shown && setDrawn(view)), [view]);
  useEffect(() => editor.current!.goTo(target), [drawn, target]);
  useEffect(
    () => editor.current!.showNotes(notes.filter((note) => note.path === path && note.rendition === drawn?.rendition)),
    [drawn, notes, path],
  );
  useEffect(
    () => editor.current!.showFolds(drawn === view && view.rendition === null ? folds : null),
    [drawn, view, folds],
  );

  useCommand('writeNote', () => {
    const { code, ...line } = editor.current!.currentLine();
    writeNote({ path, ...line, rendition: view.rendition }, code);
  });
  useCommand('nextChange', () => editor.current!.stepChange(1) || stepFile(1));
  useCommand('previousChange', () => editor.current!.stepChange(-1) || stepFile(-1, 'last-change'));

  return (
    <>
      {isCut && !wrap && (
        <Banner warning>Lines are cut at 10,000 characters. Wrap long lines (W) to see the rest.</Banner>
      )}
      {sideBySide && <SideLabels />}
      <div ref={host} className="editor-host" data-drawn={drawn === view ? pathOf(file) : undefined} />
    </>
  );
}
