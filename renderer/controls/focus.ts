/** A `ref` for the field that a dialog or a panel exists for. The caret goes after any text in it. */
export function focusOnMount(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  // A dialog first notes where the focus was, to give it back.
  queueMicrotask(() => {
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  });
}
