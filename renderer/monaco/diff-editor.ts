import './monaco.css';
import type { editor } from 'monaco-editor/editor';
import { CONTEXT_LINES } from '../../app/model/changes';
import type { TextView } from '../../app/model/file-view';
import { MIB } from '../../app/model/limits';
import type { FileFolds } from '../../app/model/folds';
import { SIDES, type Side } from '../../app/model/report';
import type { Note } from '../../app/model/review';
import type { Target } from '../comparison/navigation';
import { shownLine } from '../comparison/shown-line';
import { noteDecorations, unseenDecorations } from './decorations';
import { attachChanges } from './diff-provider';
import { foldDecorations } from './fold-decorations';
import { monaco } from './monaco';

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
  lineNumbersMinChars: 4,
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
  private notes: editor.IEditorDecorationsCollection[] = [];
  private folds: editor.IEditorDecorationsCollection[] = [];
  /** Counts calls of `show`, so that a slow one gives way to a later one. */
  private turn = 0;

  constructor(host: HTMLElement) {
    this.editor = monaco.editor.createDiffEditor(host, FIXED_OPTIONS);
    // The editor shows an empty line after the last line feed, which is no line of the file.
    for (const side of SIDES) {
      const own = this.side(side);
      own.updateOptions({ lineNumbers: (line) => (line === own.getModel()?.getLineCount() ? '' : String(line)) });
    }
  }

  configure({ sideBySide, wrap, wholeFile }: DiffOptions): void {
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
    this.editor.setModel(viewModel);
    if (previous) release(previous.viewModel);
    return true;
  }

  goTo(target: Target | null): void {
    if (!this.shown) return;
    const { view } = this.shown;
    const change = view.changes.at(target === 'last-change' ? -1 : 0);
    const wanted = target === 'last-change' ? null : target;
    const line = wanted && shownLine(view, wanted);
    if (wanted && line !== null) this.reveal(wanted.side, line);
    else if (change) this.reveal('new', change.newStart + 1);
  }

  showNotes(notes: readonly Note[]): void {
    for (const collection of this.notes) collection.clear();
    this.notes = SIDES.map((side) => {
      const model = this.side(side).getModel();
      const own = notes.filter((note) => note.side === side);
      return this.side(side).createDecorationsCollection(model ? noteDecorations(model, own) : []);
    });
  }

  showFolds(folds: FileFolds | null): void {
    for (const collection of this.folds) collection.clear();
    this.folds = SIDES.map((side) => {
      const model = this.side(side).getModel();
      return this.side(side).createDecorationsCollection(model && folds ? foldDecorations(model, folds[side]) : []);
    });
  }

  /** The line that the caret is on, counted from 1. */
  currentLine(): { side: Side; line: number; code: string } {
    const side = this.side('old').hasTextFocus() || this.shown?.view.text.new === '' ? 'old' : 'new';
    const model = this.side(side).getModel();
    const line = Math.max(
      1,
      Math.min(this.side(side).getPosition()?.lineNumber ?? 1, (model?.getLineCount() ?? 1) - 1),
    );
    return { side, line, code: model?.getLineContent(line) ?? '' };
  }

  /** Moves the caret to the next or the previous change. False when there is none. */
  stepChange(step: 1 | -1): boolean {
    const line = (this.side('new').getPosition()?.lineNumber ?? 1) - 1;
    const changes = this.shown?.view.changes ?? [];
    const change =
      step === 1
        ? changes.find(({ newStart }) => newStart > line)
        : changes.findLast(({ newStart }) => newStart < line);
    if (change) this.reveal('new', change.newStart + 1);
    return change !== undefined;
  }

  dispose(): void {
    this.turn++;
    this.editor.dispose();
    if (this.shown) release(this.shown.viewModel);
  }

  private side(side: Side): editor.IStandaloneCodeEditor {
    return side === 'old' ? this.editor.getOriginalEditor() : this.editor.getModifiedEditor();
  }

  private reveal(side: Side, lineNumber: number): void {
    this.side(side).setPosition({ lineNumber, column: 1 });
    this.side(side).revealLineInCenterIfOutsideViewport(lineNumber, monaco.editor.ScrollType.Immediate);
  }
}

function release(viewModel: editor.IDiffEditorViewModel): void {
  viewModel.dispose();
  viewModel.model.original.dispose();
  viewModel.model.modified.dispose();
}
