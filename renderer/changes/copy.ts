// Keeps what the user has selected, because rows leave the document, and the browser's selection with them. The
// highlight and the copy are both made from it, so they cannot differ.
import type { Side } from '../../app/model/report';
import { onSelectAll } from '../commands/registry';
import { isCollapsed, showWholeFile, useChoices } from '../comparison/choices';
import { fileById } from '../comparison/inner-archives';
import { useSettings } from '../settings/store';
import { showError } from '../shell/notices';
import { currentSpot, spotOf } from './place';
import { sections, shownFile } from './sections';
import { type PagePoint, type PageSelection, comparePoints, selectedText } from './selected-text';
import { FILE_LIST } from './slices';

const spotOfCode = (code: Element) => spotOf(code.closest<HTMLElement>('[data-at]')!);

/** The lines in the document that a selection of one side can hold. */
const linesOn = (page: Element, side: Side) => [
  ...page.querySelectorAll(`:is([data-side="${side}"], .whole.context) > .line-text > code`),
];

/** Null on a line that inline shows once for both sides. */
function sideUnder({ target }: MouseEvent): Side | null {
  return ((target as Element).closest<HTMLElement>('[data-side]:not(.whole.context)')?.dataset.side as Side) ?? null;
}

/** Between two lines, it is the start of the next. */
function pointAt(lines: Element[], node: Node, offset: number): PagePoint {
  const range = new Range();
  for (const code of lines) {
    range.selectNodeContents(code);
    const order = range.comparePoint(node, offset);
    if (order > 0) continue;
    range.setEnd(order === 0 ? node : code, order === 0 ? offset : 0);
    return { ...spotOfCode(code), column: range.toString().length };
  }
  return { ...spotOfCode(lines.at(-1)!), column: Infinity };
}

/** The nearest place in the document to a point. */
function boundaryAt(lines: Element[], point: PagePoint): [Node, number] {
  const compare = comparePoints(sections());
  const code = lines.find((each) => compare({ ...spotOfCode(each), column: Infinity }, { ...point, column: 0 }) > 0);
  if (code && compare({ ...spotOfCode(code), column: 0 }, point) >= 0) return [code, 0];
  const holder = code ?? lines.at(-1)!;
  const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
  for (let left = code ? point.column : Infinity, text; (text = texts.nextNode() as Text | null); left -= text.length)
    if (left <= text.length) return [text, left];
  return [holder, holder.childNodes.length];
}

/** Makes a selection of code hold one side's lines alone, however far it reaches. Returns a function that ends this. */
export function copyFromFiles(page: HTMLElement): () => void {
  const native = getSelection()!;
  const stop = new AbortController();
  /** Null while the selection is not in code, where the browser's own will do. */
  let selected: PageSelection | null = null;
  /** The side on which the selection began, if its first line has one. */
  let firstSide: Side | null = null;
  let drag: { extends: boolean } | null = null;

  function highlight(): void {
    if (!selected || drag) return;
    page.dataset.selecting = selected.side;
    const lines = linesOn(page, selected.side);
    if (lines.length === 0) return native.removeAllRanges();
    native.setBaseAndExtent(...boundaryAt(lines, selected.anchor), ...boundaryAt(lines, selected.focus));
  }

  function read(keepsAnchor: boolean): void {
    const side = page.dataset.selecting as Side;
    const lines = linesOn(page, side);
    if (lines.length === 0 || !page.contains(native.focusNode)) return void (selected = null);
    const anchor = (keepsAnchor && selected?.anchor) || pointAt(lines, native.anchorNode!, native.anchorOffset);
    selected = { side, anchor, focus: pointAt(lines, native.focusNode!, native.focusOffset) };
  }

  function clear(): void {
    if (selected) native.removeAllRanges();
    selected = null;
    delete page.dataset.selecting;
  }

  function onMouseDown(event: MouseEvent): void {
    const target = event.target as Element;
    // A button of the page, or its scroll bar, helps to reach the other end of a selection.
    if (event.button !== 0 || target.closest('.changes :is(button, .scroll-bar)')) return;
    const isExtended = event.shiftKey && selected !== null && page.contains(target);
    if (!isExtended) clear();
    if (!isExtended && !(page.contains(target) && target.closest('.line-text'))) return;
    if (!isExtended) firstSide = sideUnder(event);
    drag = { extends: isExtended };
    onMouseMove(event);
  }

  function onMouseMove(event: MouseEvent): void {
    if (drag) page.dataset.selecting = firstSide ?? sideUnder(event) ?? 'new';
  }

  function onMouseUp(): void {
    if (!drag) return;
    read(drag.extends);
    drag = null;
    highlight();
  }

  function onKeyUp({ shiftKey, key }: KeyboardEvent): void {
    if (!selected || !shiftKey || !/^(?:Arrow|Page|Home|End)/.test(key)) return;
    read(true);
    highlight();
  }

  /** Its unchanged lines are shown too, so that the whole file is highlighted. */
  function selectFile(): void {
    const { section } = currentSpot();
    clear();
    page.focus();
    if (section === FILE_LIST || isCollapsed(section)) return;
    if (!page.querySelector(`[data-section="${section}"] > .page-line, [data-section="${section}"] > .page-fold`))
      return native.selectAllChildren(page.querySelector(`[data-section="${section}"] > .page-facts`) ?? page);
    firstSide = fileById(section)!.newPath === null ? 'old' : 'new';
    const [anchor, focus] = [-1, Number.MAX_SAFE_INTEGER].map((at) => ({ section, at, column: 0 }));
    selected = { side: firstSide, anchor: anchor!, focus: focus! };
    showWholeFile(section);
    highlight();
  }

  function onCopy(event: ClipboardEvent): void {
    if (drag) read(drag.extends);
    if (!selected) return;
    event.preventDefault();
    selectedText(selected, sections(), shownFile)
      .then((text) => (text === '' ? undefined : navigator.clipboard.writeText(text)))
      .catch(showError);
  }

  document.addEventListener('mousedown', onMouseDown, stop);
  document.addEventListener('mousemove', onMouseMove, stop);
  document.addEventListener('mouseup', onMouseUp, stop);
  document.addEventListener('copy', onCopy, stop);
  document.addEventListener('focusin', ({ target }) => page.contains(target as Node) || clear(), stop);
  page.addEventListener('keyup', onKeyUp, stop);
  const redraws = new MutationObserver(highlight);
  redraws.observe(page, { childList: true, subtree: true, characterData: true });
  // Other rows stand at the same places once the lines are paired or made in another way.
  const stops = [
    useSettings.subscribe(
      (now, before) => (now.layout !== before.layout || now.ignoreWhitespace !== before.ignoreWhitespace) && clear(),
    ),
    useChoices.subscribe((now, before) => now.presentation !== before.presentation && clear()),
    onSelectAll(selectFile),
  ];
  return () => {
    stop.abort();
    redraws.disconnect();
    for (const each of stops) each();
  };
}
