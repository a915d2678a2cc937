/** A `ref` for the field that a dialog or a panel exists for. The caret goes after any text in it. */
export function focusOnMount(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  // A dialog first notes where the focus was, to give it back.
  queueMicrotask(() => {
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  });
}

/** True when no control has the focus, or only one that is out of sight. */
export function isFocusDropped(): boolean {
  return document.activeElement?.matches('body, [inert], [inert] *') ?? true;
}

/** Gives the keyboard to the innermost part of the open view that takes it: the page, the editor or the bytes. */
export function focusView(): void {
  [...document.querySelectorAll<HTMLElement>('.view:not([inert]) [data-takes-focus]')].at(-1)?.focus();
}

/** For a button that goes once it has made a list longer: the first new row takes the focus from it. */
export function focusRowWhenDrawn(list: Element, index: number): void {
  const rows = new MutationObserver(() => {
    const row = list.children[index];
    if (!(row instanceof HTMLElement) || row.matches(':focus-within')) return;
    rows.disconnect();
    row.tabIndex = -1;
    (row.querySelector('button') ?? row).focus({ preventScroll: true });
  });
  rows.observe(list, { childList: true });
}
