import { useState } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { useCommand } from '../commands/registry';
import { useInnerArchives } from '../comparison/inner-archives';
import { loadUnchanged, useComparison } from '../comparison/store';
import { showAnyFile } from '../comparison/show-any-file';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { SearchDialog } from './SearchDialog';

function FilePicker({ onClose }: { onClose(): void }) {
  const files = useComparison((state) => state.files);
  const unchanged = useComparison((state) => state.unchanged);
  const inner = useInnerArchives((state) => state.files);
  return (
    <SearchDialog<FileRow>
      label="Go to file"
      items={[...files, ...inner.values(), ...(unchanged ?? [])]}
      textOf={pathOf}
      draw={(file) => (
        <>
          <StatusLetter status={file.status} />
          <PathText path={pathOf(file)} />
        </>
      )}
      onPick={(file) => showAnyFile(file.id)}
      onClose={onClose}
    />
  );
}

export function GoToFile() {
  const [isOpen, setOpen] = useState(false);
  useCommand('goToFile', () => {
    setOpen(true);
    return loadUnchanged();
  });
  return isOpen && <FilePicker onClose={() => setOpen(false)} />;
}
