import type { ClipboardEvent } from 'react';

/** Copies the selected code alone: no numbers, signs, headers or notes, and side by side only one side. */
export function copyCode(event: ClipboardEvent<HTMLElement>): void {
  const selection = getSelection()!;
  if (selection.isCollapsed) return;
  const selected = selection.getRangeAt(0);
  const other = event.currentTarget.dataset.selecting === 'old' ? 'new' : 'old';
  const lines = [...event.currentTarget.querySelectorAll('.line-text code')]
    .filter((code) => selected.intersectsNode(code) && !code.closest(`.half[data-side=${other}]`))
    .map((code) => {
      const part = new Range();
      part.selectNodeContents(code);
      if (code.contains(selected.startContainer)) part.setStart(selected.startContainer, selected.startOffset);
      if (code.contains(selected.endContainer)) part.setEnd(selected.endContainer, selected.endOffset);
      return part.toString();
    });
  if (lines.length === 0) return;
  event.clipboardData.setData('text/plain', lines.join('\n'));
  event.preventDefault();
}
