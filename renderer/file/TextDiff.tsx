import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { FileRow } from '../../app/model/comparison-events';
import type { TextView } from '../../app/model/file-view';
import { SIDES, pathOf } from '../../app/model/report';
import { onSelectAll, useCommand } from '../commands/registry';
import { type LineTarget, type Target, offerLine, reportPosition, useReading } from '../comparison/position';
import { Banner } from '../controls/Banner';
import { useFileFolds } from '../folds/store';
import { useMarksOf } from '../insights/marks';
import { useProject } from '../project/store';
import { DiffEditor } from '../monaco/diff-editor';
import { useReview, writeNote } from '../review/store';
import { useSettings } from '../settings/store';
import { stepFile } from '../tree/listed-files';
import { SideLabels } from './SideLabels';
import { placeOfFile } from '../../app/model/review';
import { choosePresentation, showWholeFile } from '../comparison/choices';
import { shownLine, targetAt } from '../comparison/shown-line';
import { isFocusDropped } from '../controls/focus';
import { FileNotes } from './FileNotes';

/** Monaco makes a widget for every hidden region at once, so a file with more changes is shown whole. */
const MAX_HIDDEN_REGIONS = 300;
const MAX_DRAWN_COLUMNS = 10_000;

function hasCutLine(text: string): boolean {
  for (let start = 0, end; start + MAX_DRAWN_COLUMNS < text.length; start = end + 1)
    if ((end = text.lastIndexOf('\n', start + MAX_DRAWN_COLUMNS)) < start) return true;
  return false;
}

function isBeyondCut(view: TextView, target: Target | null): boolean {
  const match = view.rendition === null && target !== 'last-change' && target?.match;
  return match ? match.columns[1] > MAX_DRAWN_COLUMNS : false;
}

type EditorAction = 'note' | 'find' | 'selectAll';

interface Props {
  file: FileRow;
  view: TextView;
  wholeFile: boolean;
}

export function TextDiff({ file, view, wholeFile }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<DiffEditor>(null);
  /** What a key asked for before the file was drawn. */
  const waiting = useRef<EditorAction>(null);
  const [drawn, setDrawn] = useState<{ file: number; view: TextView; sideBySide: boolean } | null>(null);
  const { layout, wrap: wrapsAll } = useSettings();
  // A match beyond the cut can be shown only by wrapping, which then stays while this text does.
  const [withFarMatch, setWithFarMatch] = useState<TextView | null>(null);
  const hasFarMatch = useReading(({ selected, target }) => selected === file.id && isBeyondCut(view, target));
  if (hasFarMatch && withFarMatch !== view) setWithFarMatch(view);
  const wrap = wrapsAll || withFarMatch === view;
  const jumps = useReading((state) => state.jumps);
  const isSelected = useReading((state) => state.selected === file.id);
  // Two columns help only where both have something of their own to show.
  const sideBySide = layout === 'split' && view.changes.length > 0 && SIDES.every((side) => view.text[side] !== '');
  const isCurrent = drawn?.view === view && drawn.sideBySide === sideBySide;
  const showAll = wholeFile || view.changes.length === 0 || view.changes.length > MAX_HIDDEN_REGIONS;
  const allNotes = useReview((state) => state.notes);
  const folds = useFileFolds(file.id);
  const reached = useProject((state) => state.reached?.get(file.id));
  const marks = useMarksOf(file);
  const path = pathOf(file);
  const notes = useMemo(
    () => allNotes.filter((note) => note.path === path && note.line > 0 && note.rendition === view.rendition),
    [allNotes, path, view],
  );
  // While another view of this file is on its way, keys act on the one in sight.
  const inSight = drawn?.file === file.id && isSelected ? drawn.view : null;
  const isCut = useMemo(() => SIDES.some((side) => hasCutLine(view.text[side])), [view]);

  const onMove = useEffectEvent((line: LineTarget) => inSight && reportPosition(file.id, line));
  useEffect(() => {
    const created = new DiffEditor(host.current!, (line) => onMove(line));
    editor.current = created;
    return () => created.dispose();
  }, []);
  useEffect(() => {
    // At once, so that no key comes between the new text and the move to its line.
    void editor
      .current!.show(view, sideBySide)
      .then((shown) => shown && flushSync(() => setDrawn({ file: file.id, view, sideBySide })));
  }, [file.id, view, sideBySide]);
  useEffect(() => editor.current!.configure({ wrap, wholeFile: showAll }), [wrap, showAll]);
  useEffect(() => editor.current!.showNotes(isCurrent ? notes : [], writeNote), [isCurrent, notes, showAll]);
  useEffect(() => {
    if (!inSight) return;
    const { target } = useReading.getState();
    // What was found may be in the file's own text alone.
    if (target !== 'last-change' && target?.match && shownLine(inSight, target) === null)
      choosePresentation(file.id, 'raw');
    editor.current!.goTo(target);
    if (isFocusDropped() || document.activeElement!.matches('.selected-file')) editor.current!.focus();
  }, [inSight, drawn, file.id, jumps, wrap, showAll]);
  useEffect(() => {
    const isAsWritten = isCurrent && view.rendition === null;
    editor.current!.showLabels(isAsWritten ? folds : null, isAsWritten ? marks : [], isAsWritten ? reached : undefined);
  }, [isCurrent, view, folds, marks, reached]);

  function run(action: EditorAction): void {
    waiting.current = inSight ? null : action;
    if (!inSight) return;
    if (action === 'find') return editor.current!.find();
    if (action === 'selectAll') {
      // Showing the rest of the file places the caret anew, so it comes first.
      if (!showAll) flushSync(() => showWholeFile(file.id));
      return editor.current!.selectAll();
    }
    const current = editor.current!.currentLine();
    if (current)
      writeNote({ path, side: current.side, line: current.line, rendition: inSight.rendition }, current.code);
    else writeNote(placeOfFile(path), '');
  }
  const runLatest = useEffectEvent(run);
  useEffect(() => queueMicrotask(() => inSight && waiting.current && runLatest(waiting.current)), [inSight]);
  useEffect(() => onSelectAll(() => runLatest('selectAll')), []);
  const lineInSight = useEffectEvent(() => {
    const current = inSight && editor.current!.currentLine();
    return current && targetAt(inSight, current.side, current.line);
  });
  useEffect(() => offerLine(() => lineInSight()), []);
  useCommand('writeNote', () => run('note'));
  useCommand('find', () => run('find'));
  useCommand('nextChange', () => inSight && (editor.current!.stepChange(1) || stepFile(1)));
  useCommand('previousChange', () => inSight && (editor.current!.stepChange(-1) || stepFile(-1, 'last-change')));

  return (
    <>
      {isCut && !wrap && (
        <Banner warning>Lines are cut at 10,000 characters. Wrap long lines (W) to see the rest.</Banner>
      )}
      <FileNotes file={file} except={notes} />
      {sideBySide && <SideLabels />}
      <div
        ref={host}
        className="editor-host"
        data-drawn={isCurrent ? pathOf(file) : undefined}
        tabIndex={-1}
        data-takes-focus
        onFocus={({ target }) => target === host.current && editor.current!.focus()}
      />
    </>
  );
}
