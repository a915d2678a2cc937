// Gathers what `rows.ts` needs from the stores, and remembers its results.
import type { FileRow } from '../../app/model/comparison-events';
import { oncePer } from '../../app/model/once';
import { pathOf } from '../../app/model/report';
import { fileById } from '../comparison/inner-archives';
import { useComparison } from '../comparison/store';
import { type OpenedRows, collapseFolds, foldText } from '../folds/fold-rows';
import { collapseMoves } from '../folds/move-rows';
import { activeFolds, useFolds } from '../folds/store';
import { useReview } from '../review/store';
import { useSettings } from '../settings/store';
import { useListing } from '../tree/listed-files';
import { collapsedTest, isCollapsed, useChoices } from '../comparison/choices';
import { type LoadedFile, loadedFile, useLoaded } from './loaded-files';
import { END_ROW, FACTS_ROW, type PageRow, type SideLines, noteRows, textRows } from './rows';
import type { ShownFile } from './selected-text';
import { FILE_LIST } from './slices';

const INTRO_ROW: PageRow = { kind: 'intro', at: -1 };
/** It stands at the start of its file, so that the file opens downwards. */
const COLLAPSED: PageRow[] = [{ kind: 'end', at: FACTS_ROW.at }];
const EVERY_LINE: SideLines[] = [{ side: 'new', start: 0, end: Infinity }];
const HIDDEN_LIST = [INTRO_ROW, END_ROW];
/** Few enough that several files are loaded at once, and enough that a jump does not ask for dozens. */
const MAX_LOADING_LINES = 40;

const sectionsOf = oncePer((listed: readonly FileRow[]) => [FILE_LIST, ...listed.map((file) => file.id)]);
const listRowsOf = oncePer((listed: readonly FileRow[]): PageRow[] => [
  INTRO_ROW,
  ...listed.map((file, at): PageRow => ({ kind: 'entry', at, file })),
  END_ROW,
]);
const built = new WeakMap<LoadedFile, { inputs: unknown[]; rows: PageRow[] }>();

/** The ids of the page's sections, from the top. */
export const sections = () => sectionsOf(useListing.getState().listed);

/** Two columns help only where both have something of their own to show. */
export function isSideBySide(file: FileRow): boolean {
  return (
    useSettings.getState().layout === 'split' &&
    file.oldPath !== null &&
    file.newPath !== null &&
    file.status !== 'unchanged'
  );
}

/** Gives a guess at how many lines a file takes before it is loaded. */
function lineGuesser(): (id: number) => number {
  const [{ counts }, folds] = [useComparison.getState(), activeFolds()];
  return (id) => {
    const toRead = folds?.files[id]?.toRead;
    if (toRead !== undefined) return 2 * toRead + 4;
    return counts[id] ? 2 * (counts[id].added + counts[id].removed) + 6 : MAX_LOADING_LINES;
  };
}

/** Folds speak of a file's own lines. Drawn in another way, it folds whole or not at all. */
function withFolds(rows: PageRow[], { view, folds, symbols }: LoadedFile, opened: OpenedRows): PageRow[] {
  if (!folds || view.kind !== 'text') return rows;
  const hasFolds = Object.keys(folds.folded).length > 0;
  if (view.rendition === null) {
    const shown = symbols?.moves.length ? collapseMoves(rows, symbols.moves, folds, opened) : rows;
    return hasFolds ? collapseFolds(shown, folds, opened) : shown;
  }
  const isOpen = opened.spans.length + opened.lines.length > 0 || rows.some((row) => row.kind === 'note');
  return !hasFolds || folds.needsReading || isOpen
    ? rows
    : [{ kind: 'fold', at: -1, last: -1, text: foldText(folds.folded) }];
}

export function loadedRows(id: number, loaded: LoadedFile): PageRow[] {
  const file = fileById(id)!;
  const allNotes = useReview.getState().notes;
  const revealed = useChoices.getState().whole.has(file.id) ? EVERY_LINE : useChoices.getState().revealed[file.id];
  const sideBySide = isSideBySide(file);
  const unfolded = useChoices.getState().unfolded[file.id];
  const inputs = [allNotes, revealed, sideBySide, unfolded];
  const known = built.get(loaded);
  if (known?.inputs.every((input, index) => input === inputs[index])) return known.rows;

  const { view, text } = loaded;
  const notes = allNotes.filter((note) => note.path === pathOf(file));
  const lineCounts = { old: text?.old.lineCount ?? 0, new: text?.new.lineCount ?? 0 };
  const body =
    view.kind === 'text'
      ? textRows({
          view,
          lineCounts,
          sideBySide,
          revealed: revealed ?? [],
          notes,
          scopes: view.rendition === null ? loaded.symbols?.scopes : undefined,
        })
      : noteRows(notes);
  const rows = [FACTS_ROW].concat(withFolds(body, loaded, { spans: unfolded ?? [], lines: revealed ?? [] }), END_ROW);
  built.set(loaded, { inputs, rows });
  return rows;
}

/** Never empty. */
export function sectionRows(section: number): readonly PageRow[] {
  if (section === FILE_LIST)
    return useSettings.getState().showFileList ? listRowsOf(useListing.getState().listed) : HIDDEN_LIST;
  if (isCollapsed(section)) return COLLAPSED;
  const loaded = useLoaded.getState().files.get(section);
  if (loaded) return loadedRows(section, loaded);
  return [{ kind: 'loading', at: FACTS_ROW.at, lines: Math.min(MAX_LOADING_LINES, lineGuesser()(section)) }, END_ROW];
}

/** A file's rows and their text, even where they have yet to be loaded. */
export async function shownFile(id: number): Promise<ShownFile> {
  if (isCollapsed(id)) return { rows: COLLAPSED, text: null, sideBySide: false };
  const [file, loaded] = [fileById(id)!, await loadedFile(id)];
  return { rows: loadedRows(id, loaded), text: loaded.text, sideBySide: isSideBySide(file) };
}

/** About how many lines high each section is, for the scroll bar. It runs for every frame, and builds no rows. */
export function sectionHeights(): number[] {
  const [{ files }, guess, isShut] = [useLoaded.getState(), lineGuesser(), collapsedTest()];
  return sections().map((section) => {
    if (section === FILE_LIST || isShut(section)) return (section === FILE_LIST ? sectionRows(section).length : 1) + 2;
    const loaded = files.get(section);
    return ((loaded && built.get(loaded)?.rows.length) ?? guess(section)) + 2;
  });
}

/** Redraws the caller whenever any of the functions above may answer differently. */
export function useSections(): void {
  useListing();
  useSettings();
  useChoices();
  useLoaded();
  useReview();
  useFolds();
}
