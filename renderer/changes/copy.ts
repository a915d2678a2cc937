// Follows what the user selects, because rows leave the document, and the browser's selection with them.
import type { Side } from '../../app/model/report';
import { fileById } from '../comparison/inner-archives';
import { showError } from '../shell/notices';
import { textOfFile } from './loaded-files';
import { currentSpot, spotOf } from './place';
import { sectionRows, sections } from './sections';
import { type SelectionEnd, placesAt, selectedText, wholeOfFile } from './selected-text';
import { FILE_LIST } from './slices';

/** `side` is null on a line that inline shows once for both. */
type End = SelectionEnd & { side: Side | null };

function endAt(node: Node | null | undefined, offset: number): End | null {
  const element = node instanceof Element ? node : node?.parentElement;
  const row = element?.closest<HTMLElement>('[data-file] > [data-at]');
  if (!row) return null;
  const { section: file, at } = spotOf(row);
  const cell = element!.closest<HTMLElement>('[data-side]');
  const code = cell?.querySelector('code');
  const before = new Range();
  if (code) {
    before.setStart(code, 0);
    if (before.comparePoint(node!, offset) > 0) before.setEnd(node!, offset);
  }
  const column = code?.contains(node!) ? before.toString().length : 0;
  const side = cell && !cell.matches('.whole.context') ? (cell.dataset.side as Side) : null;
  return { file, side, ...placesAt(sectionRows(file), at, side ?? 'new', column) };
}

function endUnder({ clientX, clientY }: MouseEvent): End | null {
  const caret = document.caretPositionFromPoint(clientX, clientY);
  return endAt(caret?.offsetNode, caret?.offset ?? 0);
}

/** Makes a copy take the selected code alone, from one side and in full. Returns a function that ends this. */
export function copyFromFiles(page: HTMLElement): () => void {
  let [anchor, focus]: [End | null, End | null] = [null, null];
  let isPressed = false;
  const selection = getSelection()!;
  const stop = new AbortController();

  function onMouseDown(event: MouseEvent): void {
    if (event.button !== 0) return;
    isPressed = page.contains(event.target as Node);
    if (!isPressed || !event.shiftKey || !anchor) [anchor, focus] = [isPressed ? endUnder(event) : null, null];
  }

  function onMouseUp(event: MouseEvent): void {
    if (!isPressed) return;
    isPressed = false;
    // A double or triple click starts the selection before the pointer.
    if (event.detail > 1 && !event.shiftKey) anchor = endAt(selection.anchorNode, selection.anchorOffset) ?? anchor;
    const selected = selection.isCollapsed
      ? null
      : (endAt(selection.focusNode, selection.focusOffset) ?? endUnder(event));
    focus = event.shiftKey ? endUnder(event) : selected;
  }

  function onKeyUp({ shiftKey, key }: KeyboardEvent): void {
    if (shiftKey && key.startsWith('Arrow')) focus = endAt(selection.focusNode, selection.focusOffset) ?? focus;
  }

  /** Select All takes the file that is being read. */
  function onKeyDown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'a') return;
    event.preventDefault();
    const { section } = currentSpot();
    const drawn = page.querySelector(`[data-section="${section}"]`);
    if (section === FILE_LIST || !drawn) return;
    const side = fileById(section)!.newPath === null ? 'old' : 'new';
    const [first, last] = wholeOfFile(section);
    [anchor, focus] = [
      { ...first, side },
      { ...last, side },
    ];
    page.dataset.selecting = side;
    selection.setBaseAndExtent(drawn, 1, drawn, drawn.childNodes.length);
  }

  function onCopy(event: ClipboardEvent): void {
    if (!anchor || !focus || !page.contains(document.activeElement)) return;
    event.preventDefault();
    selectedText([anchor, focus], anchor.side ?? focus.side ?? 'new', sections(), textOfFile)
      .then((text) => navigator.clipboard.writeText(text))
      .catch(showError);
  }

  document.addEventListener('mousedown', onMouseDown, stop);
  document.addEventListener('mouseup', onMouseUp, stop);
  document.addEventListener('copy', onCopy, stop);
  page.addEventListener('keydown', onKeyDown, stop);
  page.addEventListener('keyup', onKeyUp, stop);
  return () => stop.abort();
}
