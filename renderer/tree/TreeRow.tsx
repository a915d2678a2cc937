import { Check, ChevronDown, ChevronRight, TriangleAlert } from 'lucide-react';
import type { FileRow } from '../../app/model/comparison-events';
import type { Counts } from '../../app/model/report';
import type { FileNode, FolderNode } from '../../app/model/tree';
import { attributeChanges } from '../../app/model/wording';
import { useCounts } from '../comparison/inner-archives';
import { useOddities } from '../comparison/oddities';
import { useComparison } from '../comparison/store';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { MinifiedLabel } from '../file/MinifiedLabel';
import { useActiveFolds } from '../folds/store';
import { useReview } from '../review/store';
import { isFullyFolded } from './reading-order';

function sumCounts(files: readonly FileRow[], counts: Counts[]): Omit<Counts, 'binary'> | undefined {
  const known = files.map((file) => counts[file.id]).filter((each) => each !== undefined);
  const sum = (key: 'added' | 'removed') => known.reduce((lines, each) => lines + each[key], 0);
  return known.length > 0 ? { added: sum('added'), removed: sum('removed') } : undefined;
}

export function FolderRow({ node, files, open }: { node: FolderNode; files: readonly FileRow[]; open: boolean }) {
  const counts = useComparison((state) => state.counts);
  const inside = files.slice(node.first, node.end);
  const { status } = inside[0]!;
  return (
    <>
      {open ? <ChevronDown className="muted" aria-hidden /> : <ChevronRight className="muted" aria-hidden />}
      <PathText path={node.name} />
      {status !== 'changed' && status !== 'unchanged' && inside.every((file) => file.status === status) && (
        <StatusLetter status={status} />
      )}
      <span className="spacer" />
      <LineCounts counts={sumCounts(inside, counts)} />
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
      <LineCounts counts={counts} />
    </>
  );
}
