import { FolderOpen } from 'lucide-react';
import { useEffect } from 'react';
import { formatCount, plural, visible } from '../../app/model/wording';
import { listInnerArchive, useInnerArchives } from '../comparison/inner-archives';
import { Banner } from '../controls/Banner';

const LISTED_WARNINGS = 10;

export function InnerArchiveFacts({ file, openAtOnce = false }: { file: number; openAtOnce?: boolean }) {
  const archive = useInnerArchives((state) => state.opened[file]);
  useEffect(() => void (openAtOnce && listInnerArchive(file)), [file, openAtOnce]);
  if (!archive) {
    return (
      <div className="bar">
        <button className="button" disabled={archive === null} onClick={() => listInnerArchive(file)}>
          <FolderOpen aria-hidden /> {archive === null ? 'Opening…' : 'Open as a folder'}
        </button>
      </div>
    );
  }
  if ('error' in archive) return <Banner warning>It could not be opened as a folder. {visible(archive.error)}.</Banner>;
  const changed = archive.files.filter(({ status }) => status !== 'unchanged').length;
  const { warnings } = archive;
  return (
    <>
      <Banner>
        {changed > 0
          ? `${plural(changed, 'file')} in it changed, of ${formatCount(archive.files.length)}. They are in the tree, in a folder of the same name, and in no total.`
          : `It holds the same ${plural(archive.files.length, 'file')} on both sides. If its hashes differ, only the packing does: times, order or compression. Show Unchanged Files (U) lists them.`}
      </Banner>
      {warnings.slice(0, LISTED_WARNINGS).map((warning, index) => (
        <Banner key={index} warning>
          {visible(warning)}
        </Banner>
      ))}
      {warnings.length > LISTED_WARNINGS && (
        <Banner warning>{plural(warnings.length - LISTED_WARNINGS, 'more warning')}.</Banner>
      )}
    </>
  );
}
