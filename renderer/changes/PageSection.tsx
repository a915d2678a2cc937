import { memo, useMemo } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { useContents } from '../comparison/contents';
import { fileById } from '../comparison/inner-archives';
import { BinaryFacts } from '../file/BinaryFacts';
import { BinarySummary } from '../file/BinarySummary';
import { ImagePair } from '../file/ImageDiff';
import { InnerArchiveFacts } from '../file/InnerArchiveFacts';
import { Statements } from '../file/Statements';
import { NO_MARKS, useMarksOf } from '../insights/marks';
import { FileHeader, Intro, ListHeader } from './Headers';
import { Fold, Gap, DiffRow, ListEntry } from './RowContent';
import { isCollapsed } from '../comparison/choices';
import { type LoadedFile, useLoaded } from './loaded-files';
import { LINE_HEIGHT } from './place';
import type { PageRow } from './rows';
import { isSideBySide, sectionRows } from './sections';
import { FILE_LIST, type Slice, type PageSpot, rowIndexAt } from './slices';
import { NoteCard } from '../review/NoteCard';
import { noteAt } from './actions';
import type { Found } from './pieces';
import { useReading } from '../comparison/position';
import { shownMatch } from '../comparison/shown-line';

function Facts({ file, view }: { file: FileRow; view: LoadedFile['view'] }) {
  const binary = useContents(({ binaries }) => binaries.get(pathOf(file)));
  return (
    <>
      <Statements file={file} statements={view.statements} />
      {view.opensAs === 'image' && file.status !== 'unchanged' && <ImagePair file={file.id} />}
      {view.kind === 'binary' && view.opensAs === null && binary && (
        <div className="binary-changes">
          <BinarySummary binary={binary} most={16} strings={5} />
        </div>
      )}
      {view.kind === 'binary' && <BinaryFacts file={file} view={view} />}
      {view.opensAs === 'archive' && <InnerArchiveFacts file={file.id} />}
    </>
  );
}

const isAsWritten = ({ view }: LoadedFile) => view.kind === 'text' && view.rendition === null;

interface RowProps {
  section: number;
  row: PageRow;
  loaded: LoadedFile | undefined;
  sideBySide: boolean;
  isCursor: boolean;
  found: Found | null;
}

const DrawnRow = memo(function DrawnRow({ section, row, loaded, sideBySide, isCursor, found }: RowProps) {
  const marks = useMarksOf({ id: section });
  return (
    <div
      className={`page-row page-${row.kind}${isCursor ? ' cursor' : ''}`}
      style={row.kind === 'loading' ? { height: row.lines * LINE_HEIGHT } : undefined}
      data-at={row.at}
    >
      {row.kind === 'line' && (
        <DiffRow
          row={row}
          text={loaded!.text!}
          folds={isAsWritten(loaded!) ? loaded!.folds : null}
          sideBySide={sideBySide}
          found={found}
          marks={isAsWritten(loaded!) ? marks : NO_MARKS}
        />
      )}
      {row.kind === 'fold' && <Fold section={section} row={row} />}
      {row.kind === 'gap' && <Gap section={section} row={row} isWritten={isAsWritten(loaded!)} />}
      {row.kind === 'note' && <NoteCard note={row.note} onEdit={() => noteAt({ section, at: row.at })} />}
      {row.kind === 'facts' && <Facts file={fileById(section)!} view={loaded!.view} />}
      {row.kind === 'entry' && <ListEntry file={row.file} index={row.at} />}
      {row.kind === 'intro' && <Intro />}
      {row.kind === 'loading' && 'Loading…'}
    </div>
  );
});

/** A section's header, and those of its rows that are in the document. */
export function PageSection({ slice: { section, rows }, cursor }: { slice: Slice; cursor: PageSpot | null }) {
  const file = section === FILE_LIST ? undefined : fileById(section);
  const loaded = useLoaded((state) => state.files.get(section));
  const cursorAt =
    cursor?.section === section ? sectionRows(section)[rowIndexAt(sectionRows(section), cursor.at)]!.at : null;
  const hit = useReading(({ selected, target }) =>
    selected === section && target !== 'last-change' && target?.match ? target : null,
  );
  const found = useMemo(() => {
    const range = hit && loaded?.view.kind === 'text' && shownMatch(loaded.view, hit);
    return range ? { side: hit.side, range } : null;
  }, [hit, loaded]);
  const rendition = loaded?.view.kind === 'text' ? loaded.view.rendition : null;
  return (
    <div className="page-section" data-section={section} data-file={file && pathOf(file)}>
      {file ? <FileHeader file={file} collapsed={isCollapsed(section)} rendition={rendition} /> : <ListHeader />}
      {rows.map((row) => (
        <DrawnRow
          key={row.kind + row.at}
          section={section}
          row={row}
          loaded={loaded}
          sideBySide={file !== undefined && isSideBySide(file)}
          isCursor={row.at === cursorAt && row.kind !== 'intro'}
          found={found}
        />
      ))}
    </div>
  );
}
