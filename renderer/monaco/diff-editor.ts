import './monaco.css';
import type { editor } from 'monaco-editor/editor';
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
import { foldDecorations, markDecorations, reachDecorations } from './fold-decorations';
import { monaco } from './monaco';
import { type SideLine, changeBeside, firstLineOf, newLineAbove } from '../comparison/change-lines';
import { addNoteZone } from './note-zones';

export interface DiffOptions {
  sideBySide: boolean;
  wrap: boolean;
  wholeFile: boolean;
}

const style = getComputedStyle(document.body);

/** Every update of the options must repeat these, or it blanks them. */
const LABELS = { originalAriaLabel: 'Old version', modifiedAriaLabel: 'New version' };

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
  glyphMargin: false,
  lineNumbersMinChars: 5,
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

/** Lets the window draw between the steps of showing a long text. */
const pauseAfter = (text: string) => text.length > MIB && new Promise((resolve) => setTimeout(resolve));

/** Monaco's diff editor, drawing the engine's diff. */
export class DiffEditor {
  private readonly editor: editor.IStandaloneDiffEditor;
  private shown: { viewModel: editor.IDiffEditorViewModel; view: TextView } | null = null;
  private removeNotes: (() => void)[] = [];
  private marks: editor.IEditorDecorationsCollection[] = [];
  private at: SideLine | null = null;
  private sideBySide = true;
  /** Whether the last thing to scroll the editor was the user, and not a change of its layout. */
  private isUsers = false;
  private readonly onMove: (line: LineTarget) => void;
  private folds: editor.IEditorDecorationsCollection[] = [];
  /** Counts calls of `show`, so that a slow one gives way to a later one. */
  private turn = 0;

  /** `onMove` hears where the user has moved. */
  constructor(host: HTMLElement, onMove: (line: LineTarget) => void = () => {}) {
    this.onMove = onMove;
    this.editor = monaco.editor.createDiffEditor(host, FIXED_OPTIONS);
    // The editor shows an empty line after the last line feed, which is no line of the file.
    for (const side of SIDES) {
      const own = this.side(side);
      own.updateOptions({ lineNumbers: (line) => (line === own.getModel()?.getLineCount() ? '' : String(line)) });
      own.onDidChangeCursorPosition(({ source, position }) => {
        if (source === 'mouse' || source === 'keyboard') this.moved({ side, line: position.lineNumber });
      });
    }
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      host.addEventListener(type, () => (this.isUsers = true), { capture: true, passive: true });
    this.side('new').onDidScrollChange(({ scrollTopChanged }) => scrollTopChanged && this.followScroll());
    host.addEventListener('click', (event) => this.onClick(event), { capture: true });
  }

  configure({ sideBySide, wrap, wholeFile }: DiffOptions): void {
    [this.sideBySide, this.isUsers] = [sideBySide, false];
    this.editor.updateOptions({
      ...LABELS,
      renderSideBySide: sideBySide,
      wordWrap: wrap ? 'on' : 'off',
      hideUnchangedRegions: {
        enabled: !wholeFile,
        contextLineCount: CONTEXT_LINES,
        minimumLineCount: 4,
        revealLineCount: 20,
      },
    });
    // Inline turns the old side's wrapping off, and Monaco never turns it on again.
    if (sideBySide) this.side('old').updateOptions({ wordWrapOverride2: 'inherit' });
  }

  /** Resolves to false if another file was asked for in the meantime. */
  async show(view: TextView): Promise<boolean> {
    const { text, changes, grammar } = view;
    const turn = ++this.turn;
    const original = monaco.editor.createModel(text.old, grammar);
    await pauseAfter(text.old);
    const modified = monaco.editor.createModel(text.new, grammar);
    await pauseAfter(text.new);
    for (const model of [original, modified])
      model.updateOptions({
        bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
      });
    original.deltaDecorations([], unseenDecorations(original, text.old));
    modified.deltaDecorations([], unseenDecorations(modified, text.new));
    attachChanges(modified, changes);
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
    this.shown = { viewModel, view };
    [this.at, this.isUsers] = [null, false];
    this.editor.setModel(viewModel);
    for (const side of SIDES) this.side(side).setScrollLeft(0);
    if (previous) release(previous.viewModel);
    return true;
  }

  goTo(target: Target | null): void {
    if (!this.shown) return;
    const { view } = this.shown;
    const change = view.changes.at(target === 'last-change' ? -1 : 0);
    const wanted = target === 'last-change' ? null : target;
    const line = wanted && shownLine(view, wanted);
    const first = change ? firstLineOf(change) : ({ side: 'new', line: 1 } as const);
    this.reveal(wanted && line !== null ? { side: wanted.side, line } : first);
    const match = wanted && shownMatch(view, wanted);
    if (!match) return;
    const range = toRange(match);
    this.marks.push(
      this.side(wanted.side).createDecorationsCollection([{ range, options: { inlineClassName: 'found' } }]),
    );
    this.side(wanted.side).revealRangeInCenterIfOutsideViewport(range, monaco.editor.ScrollType.Immediate);
  }

  focus(): void {
    this.side(this.sideBySide ? (this.at?.side ?? 'new') : 'new').focus();
  }

  showNotes(notes: readonly Note[], onEdit: (note: Note, code: string) => void): void {
    for (const remove of this.removeNotes) remove();
    this.removeNotes = notes.map((note) => {
      const own = this.side(note.side);
      // Monaco opens a hidden region for the caret, and has no other way to be asked.
      const caret = own.getSelection();
      own.setPosition({ lineNumber: note.line, column: 1 });
      // A caret that was never placed is on line 1, and putting it back would open that region too.
      if (caret && (caret.startLineNumber > 1 || this.at?.side === note.side)) own.setSelection(caret);
      const edit = () => onEdit(note, this.codeOn(note));
      if (this.sideBySide || note.side === 'new') return addNoteZone(own, note.line, note, edit);
      return addNoteZone(this.side('new'), newLineAbove(this.shown!.view.changes, note.line), note, edit);
    });
  }

  showLabels(folds: FileFolds | null, marks: readonly Mark[], reached?: ReachedFile): void {
    for (const collection of this.folds) collection.clear();
    this.folds = SIDES.map((side) => {
      const model = this.side(side).getModel();
      const own = marks.filter((mark) => mark.side === side);
      return this.side(side).createDecorationsCollection(
        model
          ? [
              ...foldDecorations(model, folds?.[side] ?? []),
              ...markDecorations(model, own),
              ...reachDecorations(model, reached?.[side] ?? []),
            ]
          : [],
      );
    });
  }

  /** The line being read. Null where the file has none. */
  currentLine(): (SideLine & { code: string }) | null {
    return this.at && this.lineCount(this.at.side) > 0 ? { ...this.at, code: this.codeOn(this.at) } : null;
  }

  /** Moves to the next or the previous change. False when there is none. */
  stepChange(step: 1 | -1): boolean {
    const change = this.at && changeBeside(this.shown!.view.changes, this.at, step);
    if (!change) return false;
    this.reveal(firstLineOf(change));
    this.moved(firstLineOf(change));
    return true;
  }

  dispose(): void {
    for (const remove of this.removeNotes) remove();
    this.turn++;
    this.editor.dispose();
    if (this.shown) release(this.shown.viewModel);
  }

  private side(side: Side): editor.IStandaloneCodeEditor {
    return side === 'old' ? this.editor.getOriginalEditor() : this.editor.getModifiedEditor();
  }

  private lineCount(side: Side): number {
    return (this.side(side).getModel()?.getLineCount() ?? 1) - 1;
  }

  private codeOn({ side, line }: SideLine): string {
    return line <= this.lineCount(side) ? this.side(side).getModel()!.getLineContent(line) : '';
  }

  private setLine({ side, line }: SideLine): void {
    this.at = { side, line: Math.max(1, Math.min(line, this.lineCount(side))) };
    for (const collection of this.marks.splice(0)) collection.clear();
    if (side === 'new') return;
    const range = new monaco.Range(this.at.line, 1, this.at.line, 1);
    this.marks.push(
      this.side(side).createDecorationsCollection([{ range, options: { marginClassName: 'removed-line-caret' } }]),
    );
  }

  private moved(to: SideLine): void {
    if (!this.shown) return;
    this.setLine(
      this.lineCount(to.side) > 0 ? to : { side: to.side === 'old' ? 'new' : 'old', line: this.at?.line ?? 1 },
    );
    this.onMove(targetAt(this.shown.view, this.at!.side, this.at!.line));
  }

  private reveal({ side, line }: SideLine): void {
    this.isUsers = false;
    this.setLine({ side, line });
    this.side(side).setPosition({ lineNumber: line, column: 1 });
    this.side(side).revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate);
  }

  /** Once the line being read is scrolled away, the first one in sight takes its place. */
  private followScroll(): void {
    if (!this.isUsers || !this.at) return;
    const side = this.lineCount('new') > 0 ? 'new' : 'old';
    const { line } = this.at;
    const own = this.side(this.at.side);
    const top = own.getTopForLineNumber(line) - this.side('new').getScrollTop();
    if (top >= 0 && top < own.getLayoutInfo().height) return;
    const first = this.side(side).getVisibleRanges()[0];
    if (first) this.moved({ side, line: Math.min(first.startLineNumber + 1, first.endLineNumber) });
  }

  /** Inline, removed lines are a picture that takes no caret. The old side's numbers stand level with them. */
  private onClick({ target, clientY }: MouseEvent): void {
    if (this.sideBySide || !(target as Element).closest('.line-delete, .inline-deleted-margin-view-zone')) return;
    const old = this.side('old');
    const y = clientY - old.getDomNode()!.getBoundingClientRect().top + old.getScrollTop();
    let [low, high] = [1, this.lineCount('old')];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (old.getTopForLineNumber(middle) <= y) low = middle;
      else high = middle - 1;
    }
    old.setPosition({ lineNumber: low, column: 1 });
    this.moved({ side: 'old', line: low });
  }
}

function release(viewModel: editor.IDiffEditorViewModel): void {
  viewModel.dispose();
  viewModel.model.original.dispose();
  viewModel.model.modified.dispose();
}
