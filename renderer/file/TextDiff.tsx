import { useEffect, useRef, useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import type { TextView } from '../../app/model/file-view';
import { grammarFor } from '../../app/model/languages';
import { SIDES, pathOf } from '../../app/model/report';
import { titleParts, visible } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { useNavigation } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { DiffEditor } from '../monaco/diff-editor';
import { useSettings } from '../settings/store';
import { stepFile } from '../tree/listed-files';

function SideLabels() {
  const sides = useComparison((state) => state.sides);
  const parts = sides && titleParts(sides);
  return (
    <div className="side-labels">
      {SIDES.map((side) => (
        <span key={side} className="truncate">
          <strong>{side === 'old' ? 'Old' : 'New'}</strong> {visible(parts?.[side] ?? '')}
        </span>
      ))}
    </div>
  );
}

interface Props {
  file: FileRow;
  view: TextView;
  wholeFile: boolean;
}

export function TextDiff({ file, view, wholeFile }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<DiffEditor>(null);
  const [drawn, setDrawn] = useState<TextView | null>(null);
  const { layout, wrap } = useSettings();
  const target = useNavigation((state) => state.target);
  // Two columns help only where both have something of their own to show.
  const sideBySide = layout === 'split' && view.changes.length > 0 && file.oldPath !== null && file.newPath !== null;
  const showAll = wholeFile || view.changes.length === 0;
  const grammar = grammarFor(pathOf(file));

  useEffect(() => {
    const created = new DiffEditor(host.current!);
    editor.current = created;
    return () => created.dispose();
  }, []);
  useEffect(() => editor.current!.configure({ sideBySide, wrap, wholeFile: showAll }), [sideBySide, wrap, showAll]);
  useEffect(() => void editor.current!.show(view, grammar).then((shown) => shown && setDrawn(view)), [view, grammar]);
  useEffect(() => editor.current!.goTo(target), [drawn, target]);

  useCommand('nextChange', () => editor.current!.stepChange(1) || stepFile(1));
  useCommand('previousChange', () => editor.current!.stepChange(-1) || stepFile(-1, 'last-change'));

  return (
    <>
      {sideBySide && <SideLabels />}
      <div ref={host} className="editor-host" data-drawn={drawn === view ? pathOf(file) : undefined} />
    </>
  );
}
