import type { FileRow } from '../../app/model/comparison-events';
import { pathOf } from '../../app/model/report';
import { formatBytes, plural } from '../../app/model/wording';
import { useContents } from '../comparison/contents';

/** Says how much a minified file's few lines hold. Null for any other file. */
export function useMinifiedText(file: FileRow): string | null {
  const bytes = useContents(({ minified }) => minified.get(pathOf(file)));
  const lines = useContents(({ reformatted }) => reformatted[file.id]);
  if (bytes === undefined) return null;
  return `minified, ${lines === undefined ? formatBytes(bytes) : `${plural(lines, 'line')} once reformatted`}`;
}

export function MinifiedLabel({ file, brief = false }: { file: FileRow; brief?: boolean }) {
  const text = useMinifiedText(file);
  return (
    text && (
      <span className="counts muted" title={brief ? text : undefined}>
        {brief ? 'minified' : text}
      </span>
    )
  );
}
