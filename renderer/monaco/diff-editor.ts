import './monaco.css';
import type { editor } from 'monaco-editor/editor';
import { CONTEXT_LINES } from '../../app/model/changes';
import type { ShownChange, TextView } from '../../app/model/file-view';
import type { Side } from '../../app/model/report';
import type { Target } from '../comparison/navigation';
import { attachChanges } from './diff-provider';
import { monaco } from './monaco';

export interface DiffOptions {
  sideBySide: boolean;
  wrap: boolean;
  wholeFile: boolean;
}

const style = getComputedStyle(document.body);

const FIXED_OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  automaticLayout: true,
  readOnly: true,
  domReadOnly: true,
  contextmenu: false,
  fontFamily: style.getPropertyValue('--font-code'),
  fontSize: Number.parseInt(style.getPropertyValue('--code-size')),
  lineHeight: Number.parseInt(style.getPropertyValue('--code-line')),
  originalAriaLabel: 'Old version',
  modifiedAriaLabel: 'New version',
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

/** Monaco's diff editor, drawing the engine's diff. */
export class DiffEditor {
  private readonly editor: editor.IStandaloneDiffEditor;
  private shown: { viewModel: editor.IDiffEditorViewModel; changes: ShownChange[] } | null = null;
  /** Counts calls of `show`, so that a slow one gives way to a later one. */
  private turn = 0;

  constructor(host: HTMLElement) {
    this.editor = monaco.editor.createDiffEditor(host, FIXED_OPTIONS);
  }

  configure({ sideBySide, wrap, wholeFile }: DiffOptions): void {
    this.editor.updateOptions({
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
  async show({ text, changes }: TextView, grammar: string): Promise<boolean> {
    const turn = ++this.turn;
    const original = monaco.editor.createModel(text.old, grammar);
    const modified = monaco.editor.createModel(text.new, grammar);
    for (const model of [original, modified])
      model.updateOptions({
        bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
      });
    attachChanges(modified, changes);
    const viewModel = this.editor.createViewModel({ original, modified });
    await viewModel.waitForDiff();
    if (turn !== this.turn) {
      release(viewModel);
      return false;
    }
    const previous = this.shown;
    this.shown = { viewModel, changes };
    this.editor.setModel(viewModel);
    // The editor shows an empty line after the last line feed, which is no line of the file.
    for (const side of ['old', 'new'] as const) {
      const count = this.side(side).getModel()!.getLineCount();
      this.side(side).updateOptions({ lineNumbers: (line) => (line < count ? String(line) : '') });
    }
    if (previous) release(previous.viewModel);
    return true;
  }

  goTo(target: Target | null): void {
    const change = target === 'last-change' ? this.shown?.changes.at(-1) : this.shown?.changes[0];
    if (target !== null && target !== 'last-change') this.reveal(target.side, target.line);
    else if (change) this.reveal('new', change.newStart + 1);
  }

  /** Moves the caret to the next or the previous change. False when there is none. */
  stepChange(step: 1 | -1): boolean {
    const line = (this.side('new').getPosition()?.lineNumber ?? 1) - 1;
    const changes = this.shown?.changes ?? [];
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
