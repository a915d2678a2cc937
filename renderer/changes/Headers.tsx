import { ChevronDown, ChevronRight, SquareArrowOutUpRight } from 'lucide-react';
import { memo } from 'react';
import type { FileRow } from '../../app/model/comparison-events';
import type { Rendition } from '../../app/model/file-view';
import { fileLabel, formatCount, plural, titleParts, visible } from '../../app/model/wording';
import { useCounts } from '../comparison/inner-archives';
import { showInEditor } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { Segments } from '../controls/Segments';
import { StatusBadge } from '../controls/StatusMark';
import { RENDITION_NAMES } from '../file/presentations';
import { ViewedBox } from '../review/ViewedBox';
import { toggleSetting, useSettings } from '../settings/store';
import { useListing } from '../tree/listed-files';
import { setCollapsed, toggleRaw, useChoices } from '../comparison/choices';
import { useReading } from '../comparison/position';
import { MarkCounts } from '../insights/MarkCounts';
import { useMarksOf } from '../insights/marks';
import { RoleLabel } from '../file/RoleLabel';
import { MinifiedLabel } from '../file/MinifiedLabel';

export function ListHeader() {
  const isShown = useSettings((settings) => settings.showFileList);
  const listed = useListing((listing) => listing.listed);
  const total = useComparison((state) => state.fileCount ?? 0);
  const changed = listed.filter((file) => file.id < total).length;
  return (
    <div className="section-header">
      <h2 className="list-title">
        Files changed ({changed < total && `${formatCount(changed)} of `}
        {formatCount(total)})
      </h2>
      <button className="button quiet" aria-expanded={isShown} onClick={() => toggleSetting('showFileList')}>
        {isShown ? 'Hide' : 'Show'}
      </button>
    </div>
  );
}

/** Says what the page is a diff of, and what it leaves out. */
export function Intro() {
  const sides = useComparison((state) => state.sides);
  const unchanged = useComparison((state) => state.unchangedCount);
  const ignoresWhitespace = useSettings((settings) => settings.ignoreWhitespace);
  if (!sides) return null;
  const parts = titleParts(sides);
  return (
    <p className="muted">
      What differs between the contents of {visible(`${parts.name ?? ''} ${parts.old}`)} and {visible(parts.new)}.
      {unchanged > 0 && ` ${plural(unchanged, 'other file is', 'other files are')} the same.`}
      {ignoresWhitespace && <strong> Changes in whitespace are ignored, but still counted.</strong>}
    </p>
  );
}

interface Props {
  file: FileRow;
  collapsed: boolean;
  rendition: Rendition | null;
}

export const FileHeader = memo(function FileHeader({ file, collapsed, rendition }: Props) {
  const counts = useCounts(file.id);
  const isRaw = useChoices((choices) => choices.presentation[file.id] === 'raw');
  return (
    <div className="section-header">
      <button
        className="button quiet icon"
        aria-label={collapsed ? 'Expand file' : 'Collapse file'}
        aria-expanded={!collapsed}
        onClick={() => setCollapsed(file.id, !collapsed)}
      >
        {collapsed ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
      </button>
      <h3 className="file-name">
        <PathText path={fileLabel(file)} />
      </h3>
      <StatusBadge status={file.status} />
      <LineCounts counts={counts} />
      <MinifiedLabel file={file} />
      <MarkCounts marks={useMarksOf(file)} />
      <RoleLabel file={file.id} />
      {(rendition !== null || isRaw) && !collapsed && (
        <Segments
          label="Show as"
          choices={[
            [false, rendition ? RENDITION_NAMES[rendition] : 'Readable'],
            [true, 'Raw'],
          ]}
          value={isRaw}
          onChange={(raw) => raw !== isRaw && toggleRaw(file.id)}
        />
      )}
      <ViewedBox file={file.id} />
      <button
        className="button quiet icon"
        aria-label="Open in editor"
        title="Open in editor (O)"
        onClick={() =>
          showInEditor(file.id, useReading.getState().selected === file.id ? useReading.getState().target : null)
        }
      >
        <SquareArrowOutUpRight aria-hidden />
      </button>
    </div>
  );
});
