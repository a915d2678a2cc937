import { Check, CheckCheck, ChevronDown, ChevronRight, TriangleAlert } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import type { Counts } from '../../app/model/report';
import type { FileNode, FolderNode } from '../../app/model/tree';
import { ROLES, runningLines } from '../../app/model/roles';
import { attributeChanges, formatCount, plural } from '../../app/model/wording';
import { useCounts } from '../comparison/inner-archives';
import { useOddities } from '../comparison/oddities';
import { useComparison } from '../comparison/store';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { MinifiedLabel } from '../file/MinifiedLabel';
import { useActiveFolds } from '../folds/store';
import { MarkCounts } from '../insights/MarkCounts';
import { useMarks, useMarksOf } from '../insights/marks';
import { markViewed, useReview } from '../review/store';
import { useSettings } from '../settings/store';
import { isFullyFolded } from './reading-order';

function sumCounts(files: readonly FileRow[], counts: Counts[]): Omit<Counts, 'binary'> | undefined {
  const known = files.map((file) => counts[file.id]).filter((each) => each !== undefined);
  const sum = (key: 'added' | 'removed') => known.reduce((lines, each) => lines + each[key], 0);
  return known.length > 0 ? { added: sum('added'), removed: sum('removed') } : undefined;
}

/** In a tree by role, a row counts its lines to read, and only the running ones if it has any. Otherwise it counts those added and removed. */
function RowCounts({
  files,
  counts,
}: {
  files: readonly FileRow[];
  counts: ComponentProps<typeof LineCounts>['counts'];
}) {
  const summary = useActiveFolds();
  const isGrouped = useSettings((settings) => settings.groupByRole);
  const toRead = files.reduce((lines, { id }) => lines + (summary?.files[id]?.toRead ?? 0), 0);
  const running = files.reduce((lines, { id }) => lines + runningLines(summary?.files[id]?.lines ?? {}), 0);
  if (!isGrouped || toRead === 0 || !counts) return <LineCounts counts={counts} />;
  const others = running > 0 && running < toRead ? `${formatCount(running)} running among ` : '';
  const title = `${others}${plural(toRead, 'line')} to read, of +${formatCount(counts.added)} −${formatCount(counts.removed)}`;
  return (
    <span className="counts muted" title={title}>
      {formatCount(running || toRead)}
    </span>
  );
}

/** Only changed files take a mark, and not those of an inner archive. */
const markable = (files: readonly FileRow[]) =>
  files.map(({ id }) => id).filter((id) => id < useComparison.getState().fileCount!);

export function toggleAllViewed(files: readonly FileRow[]): void {
  const { viewed } = useReview.getState();
  const ids = markable(files);
  void markViewed(ids, !ids.every((id) => viewed.has(id)));
}

function GroupTick({ name, files }: { name: string; files: readonly FileRow[] }) {
  const viewed = useReview((state) => markable(files).every((id) => state.viewed.has(id)));
  return (
    <button
      className="group-viewed"
      tabIndex={-1}
      aria-pressed={viewed}
      aria-label={`All of ${name} viewed`}
      title="Mark all of these as viewed (Space)"
      onPointerDown={(event) => event.stopPropagation()}
      onClick={() => toggleAllViewed(files)}
    >
      <CheckCheck aria-hidden />
    </button>
  );
}

export function FolderRow({ node, files, open }: { node: FolderNode; files: readonly FileRow[]; open: boolean }) {
  const counts = useComparison((state) => state.counts);
  const marks = useMarks(({ byFile }) => byFile);
  const inside = files.slice(node.first, node.end);
  const { status, loneFolder } = inside[0]!;
  const sum = sumCounts(inside, counts);
  // A role or a filter may list only some of its files, so they alone cannot show that a folder came or went.
  const isLone = loneFolder !== undefined && node.path.startsWith(loneFolder);
  return (
    <>
      {open ? <ChevronDown className="muted" aria-hidden /> : <ChevronRight className="muted" aria-hidden />}
      {node.group ? <span title={node.group.about}>{node.name}</span> : <PathText path={node.name} />}
      {isLone && inside.every((file) => file.status === status) && <StatusLetter status={status} />}
      {node.group && <span className="counts muted group-size">{plural(inside.length, 'file')}</span>}
      {node.group && (node.group.id in ROLES || node.group.id === 'reached') && (
        <GroupTick name={node.name} files={inside} />
      )}
      <span className="spacer" />
      {!open && <MarkCounts marks={inside.flatMap(({ id }) => marks.get(id) ?? [])} />}
      {sum && sum.added + sum.removed > 0 && <RowCounts files={inside} counts={sum} />}
    </>
  );
}

export function FileRowContent({ node: { file, name } }: { node: FileNode }) {
  const counts = useCounts(file.id);
  const viewed = useReview((state) => state.viewed.has(file.id));
  const isFolded = isFullyFolded(useActiveFolds(), file.id);
  const oddities = useOddities(file);
  const attribute = attributeChanges(file)[0];
  return (
    <>
      <StatusLetter status={file.status} />
      {isFolded ? (
        <span className="tree-folded" title="Fully folded">
          <PathText path={name} />
        </span>
      ) : (
        <PathText path={name} />
      )}
      {viewed && <Check className="tree-viewed" role="img" aria-label="viewed" aria-hidden={false} />}
      {oddities.length > 0 && (
        <TriangleAlert className="tree-warning" role="img" aria-label="odd entry" aria-hidden={false} />
      )}
      <span className="spacer" />
      {attribute && (
        <span className="counts muted" title={attribute}>
          {attribute.includes('link') ? 'link' : 'mode'}
        </span>
      )}
      <MinifiedLabel file={file} brief />
      <MarkCounts marks={useMarksOf(file)} />
      <RowCounts files={[file]} counts={counts} />
    </>
  );
}
