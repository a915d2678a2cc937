import { memo } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { fileById } from '../comparison/inner-archives';
import { BinaryFacts } from '../file/BinaryFacts';
import { ImagePair } from '../file/ImageDiff';
import { InnerArchiveFacts } from '../file/InnerArchiveFacts';
import { Statements } from '../file/Statements';
import { FileHeader, Intro, ListHeader } from './Headers';
import { Fold, Gap, Line, ListEntry, NoteCard } from './RowContent';
import { isCollapsed } from './choices';
import { type LoadedFile, useLoaded } from './loaded-files';
import { LINE_HEIGHT } from './place';
import type { Row } from './rows';
import { isSideBySide, rowsOf } from './sections';
import { FILE_LIST, type Slice, type Spot, indexAt } from './slices';

function Facts({ file, view }: { file: FileRow; view: LoadedFile['view'] }) {
  return (
    <>
      <Statements file={file} statements={view.statements} />
      {view.opensAs === 'image' && file.status !== 'unchanged' && <ImagePair file={file.id} />}
      {view.kind === 'binary' && <BinaryFacts file={file} view={view} />}
      {view.opensAs === 'archive' && <InnerArchiveFacts file={file.id} />}
    </>
  );
}

const ownFolds = ({ view, folds }: LoadedFile) => (view.kind === 'text' && view.rendition === null ? folds : null);

interface RowProps {
  section: number;
  row: Row;
  loaded: LoadedFile | undefined;
  sideBySide: boolean;
  isCursor: boolean;
}

const PageRow = memo(function PageRow({ section, row, loaded, sideBySide, isCursor }: RowProps) {
  return (
    <div
      className={`page-row page-${row.kind}${isCursor ? ' cursor' : ''}`}
      style={row.kind === 'loading' ? { height: row.lines * LINE_HEIGHT } : undefined}
      data-at={row.at}
    >
      {row.kind === 'line' && <Line row={row} text={loaded!.text!} folds={ownFolds(loaded!)} sideBySide={sideBySide} />}
      {row.kind === 'fold' && <Fold section={section} row={row} />}
      {row.kind === 'gap' && <Gap section={section} row={row} />}
      {row.kind === 'note' && <NoteCard spot={{ section, at: row.at }} note={row.note} />}
      {row.kind === 'facts' && <Facts file={fileById(section)!} view={loaded!.view} />}
      {row.kind === 'entry' && <ListEntry file={row.file} index={row.at} />}
      {row.kind === 'intro' && <Intro />}
      {row.kind === 'loading' && 'Loading…'}
    </div>
  );
});

/** A section's header, and those of its rows that are in the document. */
export function Section({ slice: { section, rows }, cursor }: { slice: Slice; cursor: Spot | null }) {
  const file = section === FILE_LIST ? undefined : fileById(section);
  const loaded = useLoaded((state) => state.files.get(section));
  const cursorAt = cursor?.section === section ? rowsOf(section)[indexAt(rowsOf(section), cursor.at)]!.at : null;
  const rendition = loaded?.view.kind === 'text' ? loaded.view.rendition : null;
  return (
    <div className="page-section" data-section={section} data-file={file && pathOf(file)}>
      {file ? <FileHeader file={file} collapsed={isCollapsed(section)} rendition={rendition} /> : <ListHeader />}
      {rows.map((row) => (
        <PageRow
          key={row.kind + row.at}
          section={section}
          row={row}
          loaded={loaded}
          sideBySide={file !== undefined && isSideBySide(file)}
          isCursor={row.at === cursorAt}
        />
      ))}
    </div>
  );
}
