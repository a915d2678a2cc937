import './monaco.css';
import type { IRange, editor } from 'monaco-editor/editor';
import { CONTEXT_LINES } from '../../app/model/changes';
import type { TextView } from '../../app/model/file-view';
import type { Mark } from '../../app/model/insights';
import { MIB } from '../../app/model/limits';
import type { FileFolds } from '../../app/model/folds';
import type { ReachedFile } from '../../app/model/project';
import { SIDES, type Side } from '../../app/model/report';
import type { Note } from '../../app/model/review';
import type { LineTarget, Target } from '../comparison/position';
import { shownLine, shownMatch, targetAt } from '../comparison/shown-line';
import { unseenDecorations } from './decorations';
import { attachChanges, toRange } from './diff-provider';
import { foldDecorations, markDecorations, reachDecorations, sourceDecorations } from './fold-decorations';
import { changeDecorations, numbersOf, numbersWidth, selectedSide } from './inline-layout';
import { InlineText } from './inline-text';
import { monaco } from './monaco';
import { type SideLine, changeBeside, firstLineOf } from '../comparison/change-lines';
import { addNoteZone } from './note-zones';

const style = getComputedStyle(document.body);

const FIXED_OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  automaticLayout: true,
  readOnly: true,
  domReadOnly: true,
  contextmenu: false,
  fontFamily: style.getPropertyValue('--font-code'),
  fontSize: Number.parseInt(style.getPropertyValue('--code-size')),
  lineHeight: Number.parseInt(style.getPropertyValue('--code-line')),
  ignoreTrimWhitespace: false,
  useInlineViewWhenSpaceIsLimited: false,
  enableSplitViewResizing: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  renderLineHighlight: 'gutter',
  renderFinalNewline: 'on',
  roundedSelection: false,
  emptySelectionClipboard: false,
  multiCursorLimit: 1,
  glyphMargin: false,
  lineDecorationsWidth: 18,
  hideCursorInOverviewRuler: true,
  minimap: { enabled: false },
  guides: { indentation: false },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
  unusualLineTerminators: 'off',
  unicodeHighlight: {
    includeComments: true,
    includeStrings: true,
    invisibleCharacters: true,
    ambiguousCharacters: true,
  },
};

/** The source of a move of the caret that is not the user's. */
const OWN_MOVE = 'tare';

/** Lets the window draw between the steps of showing a long text. */
const pauseAfter = (text: string) => text.length > MIB && new Promise((resolve) => setTimeout(resolve));

function modelOf(text: string, grammar: string): editor.ITextModel {
  const model = monaco.editor.createModel(text, grammar);
  model.updateOptions({ bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false } });
  return model;
}

/** Monaco searches each line of a text that it takes on for labels. A new model has none, and is spared the search. */
function withoutLabelSearch(models: editor.ITextModel[], takeOn: () => void): void {
  for (const model of models) Object.assign(model, { getLineInjectedText: () => [] });
  takeOn();
  for (const model of models) Reflect.deleteProperty(model, 'getLineInjectedText');
}

/** Monaco's diff editor, drawing the engine's diff. */
export class DiffEditor {
  private readonly host: HTMLElement;
  private readonly editor: editor.IStandaloneDiffEditor;
  private readonly resizes = new ResizeObserver(() => this.holdPosition());
  /** `inline` is null side by side. */
  private shown: { viewModel: editor.IDiffEditorViewModel; view: TextView; inline: InlineText | null } | null = null;
  private removeNotes: (() => void)[] = [];
  private at: SideLine | null = null;
  /** What a search found on that line. */
  private found: editor.IEditorDecorationsCollection | null = null;
  /** Whether the last thing to scroll the editor was the user, and not a change of its layout. */
  private isUsers = false;
  private holdFrame = 0;
  private readonly onMove: (line: LineTarget) => void;
  private folds: editor.IEditorDecorationsCollection[] = [];
  /** Counts calls of `show`, so that a slow one gives way to a later one. */
  private turn = 0;
  /** Whether another text is about to take the place of the one that is shown. */
  private isWaiting = false;
  private options = { wrap: false, wholeFile: false };
  private appliedLayout = '';

  /** `onMove` hears where the user has moved. */
  constructor(host: HTMLElement, onMove: (line: LineTarget) => void = () => {}) {
    [this.host, this.onMove] = [host, onMove];
    // Before Monaco's own observer, whose wrapping anew would pass for a scroll by the user.
    this.resizes.observe(host);
    this.editor = monaco.editor.createDiffEditor(host, FIXED_OPTIONS);
    for (const side of SIDES) {
      this.pane(side).onDidChangeCursorSelection((event) => this.followCaret(side, event));
      this.pane(side).onDidContentSizeChange(() => this.isUsers || this.holdPosition());
    }
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      host.addEventListener(type, () => (this.isUsers = true), { capture: true, passive: true });
    this.pane('new').onDidScrollChange(({ scrollTopChanged }) => scrollTopChanged && this.followScroll());
    for (const type of ['copy', 'cut'] as const)
      host.addEventListener(type, (event) => this.copy(event), { capture: true });
  }

  configure(options: { wrap: boolean; wholeFile: boolean }): void {
    this.options = options;
    if (this.shown && !this.isWaiting) this.layOut();
  }

  /** Resolves to false if another file was asked for in the meantime. */
  async show(view: TextView, sideBySide: boolean): Promise<boolean> {
    const { changes, grammar } = view;
    const turn = ++this.turn;
    this.isWaiting = true;
    const inline = sideBySide ? null : new InlineText(view.text, changes);
    const text = inline ? { old: inline.shared, new: inline.merged } : view.text;
    const original = modelOf(text.old, inline ? 'plaintext' : grammar);
    await pauseAfter(text.old);
    const modified = modelOf(text.new, grammar);
    await pauseAfter(text.new);
    if (inline) modified.deltaDecorations([], changeDecorations(inline, changes));
    attachChanges(modified, inline?.insertions ?? changes);
    if (turn !== this.turn) {
      for (const model of [original, modified]) model.dispose();
      return false;
    }
    const viewModel = this.editor.createViewModel({ original, modified });
    await viewModel.waitForDiff();
    await pauseAfter(text.new);
    if (turn !== this.turn) {
      release(viewModel);
      return false;
    }
    const previous = this.shown;
    const focused = this.host.querySelector<HTMLElement>('.find-widget :focus');
    this.shown = { viewModel, view, inline };
    [this.at, this.isUsers] = [null, false];
    this.isWaiting = false;
    // The last file would otherwise be laid out once more, for nothing.
    if (this.layoutKey() !== this.appliedLayout) this.editor.setModel(null);
    this.layOut();
    delete this.host.dataset.selecting;
    withoutLabelSearch([original, modified], () => this.editor.setModel(viewModel));
    if (!inline) original.deltaDecorations([], unseenDecorations(original, text.old));
    modified.deltaDecorations([], unseenDecorations(modified, text.new));
    for (const side of SIDES) this.pane(side).setScrollLeft(0);
    if (previous) release(previous.viewModel);
    focused?.focus();
    return true;
  }

  goTo(target: Target | null): void {
    if (!this.shown) return;
    const { view } = this.shown;
    const change = view.changes.at(target === 'last-change' ? -1 : 0);
    const wanted = target === 'last-change' ? null : target;
    const line = wanted && shownLine(view, wanted);
    const first = change ? firstLineOf(change, this.shown.inline !== null) : ({ side: 'new', line: 1 } as const);
    this.reveal(wanted && line !== null ? { side: wanted.side, line } : first);
    const match = wanted && shownMatch(view, wanted);
    if (!match) return;
    this.found = this.decorate(wanted.side, [{ range: toRange(match), options: { inlineClassName: 'found' } }]);
    this.bringIntoSight();
  }

  focus(): void {
    this.activePane().focus();
  }

  find(): void {
    this.focus();
    void this.activePane().getAction('actions.find')!.run();
  }

  selectAll(): void {
    const pane = this.activePane();
    pane.focus();
    pane.setSelection(pane.getModel()!.getFullModelRange(), OWN_MOVE);
  }

  showNotes(notes: readonly Note[], onEdit: (note: Note, code: string) => void): void {
    for (const remove of this.removeNotes) remove();
    this.removeNotes = notes.map((note) => {
      const [pane, row] = [this.paneOf(note.side), this.rowOf(note)];
      // Monaco opens a hidden region for the caret, and has no other way to be asked.
      const caret = pane.getSelection();
      pane.setPosition({ lineNumber: row, column: 1 }, OWN_MOVE);
      // A caret that was never placed is on line 1, and putting it back would open that region too.
      if (caret && (caret.startLineNumber > 1 || (this.at && this.activePane() === pane)))
        pane.setSelection(caret, OWN_MOVE);
      return addNoteZone(pane, row, note, () => onEdit(note, this.codeOn(note)));
    });
  }

  showLabels(folds: FileFolds | null, marks: readonly Mark[], reached?: ReachedFile): void {
    for (const collection of this.folds) collection.clear();
    if (!this.shown) return;
    this.folds = SIDES.map((side) =>
      this.decorate(side, [
        ...foldDecorations(folds?.[side] ?? []),
        ...markDecorations(
          marks.filter((mark) => mark.side === side),
          this.lineCount(side),
        ),
        ...reachDecorations(reached?.[side] ?? []),
        ...sourceDecorations(this.shown!.view, side),
      ]),
    );
  }

  /** The line being read. Null where the file has none. */
  currentLine(): (SideLine & { code: string }) | null {
    return this.at && this.lineCount(this.at.side) > 0 ? { ...this.at, code: this.codeOn(this.at) } : null;
  }

  /** Moves to the next or the previous change. False when there is none. */
  stepChange(step: 1 | -1): boolean {
    const change = this.at && changeBeside(this.shown!.view.changes, this.at, step);
    if (!change) return false;
    const line = firstLineOf(change, this.shown!.inline !== null);
    this.reveal(line);
    this.moved(line);
    return true;
  }

  dispose(): void {
    for (const remove of this.removeNotes) remove();
    this.turn++;
    this.resizes.disconnect();
    this.editor.dispose();
    cancelAnimationFrame(this.holdFrame);
    if (this.shown) release(this.shown.viewModel);
  }

  /** Monaco's left or right editor. */
  private pane(side: Side): editor.IStandaloneCodeEditor {
    return side === 'old' ? this.editor.getOriginalEditor() : this.editor.getModifiedEditor();
  }

  /** The editor that draws a side's lines. Inline, the right one draws both. */
  private paneOf(side: Side): editor.IStandaloneCodeEditor {
    return this.pane(this.shown?.inline ? 'new' : side);
  }

  private activePane(): editor.IStandaloneCodeEditor {
    return this.paneOf(this.at?.side ?? 'new');
  }

  private rowOf({ side, line }: SideLine): number {
    return this.shown!.inline?.rowOf(side, line) ?? line;
  }

  private lineAt(pane: Side, row: number): SideLine {
    const lines = this.shown!.inline?.linesAt(Math.min(row, this.rowCount('new')));
    if (!lines) return { side: pane, line: row };
    return lines.new === null ? { side: 'old', line: lines.old! } : { side: 'new', line: lines.new };
  }

  /** The editor shows an empty line after the last line feed, which is no line of the file. */
  private rowCount(pane: Side): number {
    return this.shown!.viewModel.model[pane === 'old' ? 'original' : 'modified'].getLineCount() - 1;
  }

  private lineCount(side: Side): number {
    const { inline } = this.shown!;
    return inline ? inline.linesAt(this.rowCount('new') + 1)[side]! - 1 : this.rowCount(side);
  }

  private codeOn(at: SideLine): string {
    return at.line <= this.lineCount(at.side) ? this.paneOf(at.side).getModel()!.getLineContent(this.rowOf(at)) : '';
  }

  private numbersWidth(): number {
    return this.shown!.inline ? numbersWidth(this.shown!.inline, this.rowCount('new')) : 5;
  }

  private layoutKey(): string {
    return JSON.stringify([this.options, this.shown!.inline === null, this.numbersWidth()]);
  }

  private layOut(): void {
    if (this.layoutKey() === this.appliedLayout) return;
    [this.appliedLayout, this.isUsers] = [this.layoutKey(), false];
    const isSplit = this.shown!.inline === null;
    this.host.classList.toggle('inline-diff', !isSplit);
    const labels = {
      originalAriaLabel: 'Old version',
      modifiedAriaLabel: isSplit ? 'New version' : 'Old and new version',
    };
    this.editor.updateOptions({
      // Every update of the options must repeat these, or it blanks them.
      ...labels,
      renderSideBySide: isSplit,
      renderIndicators: isSplit,
      renderOverviewRuler: isSplit,
      wordWrap: this.options.wrap ? 'on' : 'off',
      hideUnchangedRegions: {
        enabled: !this.options.wholeFile,
        contextLineCount: CONTEXT_LINES,
        minimumLineCount: 4,
        revealLineCount: 20,
      },
    });
    for (const side of SIDES) {
      this.pane(side).updateOptions({
        lineNumbers: side === 'old' && !isSplit ? 'off' : (row) => this.numberOf(side, row),
        lineNumbersMinChars: this.numbersWidth(),
      });
    }
    // Inline turns the old side's wrapping off, and Monaco never turns it on again.
    if (isSplit) this.pane('old').updateOptions({ wordWrapOverride2: 'inherit' });
  }

  private numberOf(pane: Side, row: number): string {
    const [{ inline }, rows] = [this.shown!, this.rowCount(pane)];
    return row > rows ? '' : inline ? numbersOf(inline, rows, row) : String(row);
  }

  /** The ranges count a side's own lines. */
  private decorate(side: Side, decorations: editor.IModelDeltaDecoration[]): editor.IEditorDecorationsCollection {
    const drawn = (range: IRange) => ({
      ...range,
      startLineNumber: this.rowOf({ side, line: range.startLineNumber }),
      endLineNumber: this.rowOf({ side, line: range.endLineNumber }),
    });
    return this.paneOf(side).createDecorationsCollection(
      decorations.map(({ range, options }) => ({ range: drawn(range), options })),
    );
  }

  private setLine({ side, line }: SideLine): void {
    this.at = { side, line: Math.max(1, Math.min(line, this.lineCount(side))) };
    this.host.dataset.reading = this.shown!.inline ? 'new' : side;
    this.found?.clear();
  }

  private moved(to: SideLine): void {
    this.setLine(to);
    this.onMove(targetAt(this.shown!.view, this.at!.side, this.at!.line));
  }

  private reveal(to: SideLine): void {
    this.isUsers = false;
    const hasFocus = SIDES.some((side) => this.pane(side).hasTextFocus());
    this.setLine(this.lineCount(to.side) > 0 ? to : { ...to, side: to.side === 'old' ? 'new' : 'old' });
    this.activePane().setPosition({ lineNumber: this.rowOf(this.at!), column: 1 }, OWN_MOVE);
    this.bringIntoSight();
    if (hasFocus) this.focus();
  }

  private bringIntoSight(): void {
    const [pane, row, found] = [this.activePane(), this.rowOf(this.at!), this.found?.getRange(0)];
    if (found) pane.revealRangeInCenterIfOutsideViewport(found, monaco.editor.ScrollType.Immediate);
    else if (!this.isInSight()) pane.revealLineInCenter(row, monaco.editor.ScrollType.Immediate);
  }

  /** Whether any part of the line being read is. */
  private isInSight(): boolean {
    const [pane, row] = [this.activePane(), this.rowOf(this.at!)];
    const [top, margin] = [this.pane('new').getScrollTop(), FIXED_OPTIONS.lineHeight!];
    const bottom = top + pane.getLayoutInfo().height;
    return pane.getBottomForLineNumber(row) - margin >= top && pane.getTopForLineNumber(row) + margin <= bottom;
  }

  /** Keeps the line being read in sight while the lines are laid out anew. */
  private holdPosition(): void {
    this.isUsers = false;
    cancelAnimationFrame(this.holdFrame);
    this.holdFrame = requestAnimationFrame(() => this.at && !this.isUsers && this.bringIntoSight());
  }

  /** Once the line being read is scrolled away, the first one in sight takes its place. */
  private followScroll(): void {
    if (!this.isUsers || !this.at || this.isInSight()) return;
    const first = this.pane('new').getVisibleRanges()[0];
    if (first) this.moved(this.lineAt('new', Math.min(first.startLineNumber + 1, first.endLineNumber)));
  }

  private followCaret(pane: Side, { selection, source }: editor.ICursorSelectionChangedEvent): void {
    if (!this.shown) return;
    const { inline } = this.shown;
    if (inline && pane === 'new' && selection.startLineNumber < selection.endLineNumber)
      this.host.dataset.selecting = this.sideToCopy(inline);
    else if (pane === 'new') delete this.host.dataset.selecting;
    const isFinding = source !== OWN_MOVE && this.host.querySelector('.find-widget:focus-within');
    if (!this.at || !(source === 'mouse' || source === 'keyboard' || isFinding)) return;
    // A selection of whole lines ends at the start of the next.
    const { startLineNumber, positionLineNumber, positionColumn } = selection;
    const isPastEnd = positionColumn === 1 && positionLineNumber > startLineNumber && source === 'mouse';
    this.moved(this.lineAt(pane, positionLineNumber - Number(isPastEnd)));
  }

  private sideToCopy(inline: InlineText): Side {
    const [selection, model] = [this.pane('new').getSelection()!, this.pane('new').getModel()!];
    if (!selection.equalsRange(model.getFullModelRange())) return selectedSide(inline, selection);
    return this.lineCount('new') > 0 ? 'new' : 'old';
  }

  /** A copy takes what is highlighted: one side's lines, without those that are hidden between them. */
  private copy(event: ClipboardEvent): void {
    const pane = SIDES.map((side) => this.pane(side)).find((each) => each.hasTextFocus());
    const selection = pane?.getSelection();
    if (!pane || !selection || selection.isEmpty()) return;
    event.preventDefault();
    event.stopPropagation();
    const { inline } = this.shown!;
    const side = inline && this.sideToCopy(inline);
    // Monaco places a hidden line where the last one that it shows is.
    const isShown = (row: number) =>
      row === selection.startLineNumber || pane.getBottomForLineNumber(row) > pane.getBottomForLineNumber(row - 1);
    const isHighlighted = (row: number) => isShown(row) && (!side || inline.linesAt(row)[side] !== null);
    const lines = pane
      .getModel()!
      .getValueInRange(selection)
      .split(/(?<=\n)/);
    const text = lines.filter((_, index) => isHighlighted(selection.startLineNumber + index)).join('');
    event.clipboardData!.setData('text/plain', text);
  }
}

function release(viewModel: editor.IDiffEditorViewModel): void {
  viewModel.dispose();
  viewModel.model.original.dispose();
  viewModel.model.modified.dispose();
}
