import { ArrowDownFromLine, ArrowUpFromLine, ChevronsUpDown, UnfoldVertical } from 'lucide-react';
import type { FileRow } from '../../app/model/comparison-events';
import { type FileFolds, labelText } from '../../app/model/folds';
import { runAt } from '../../app/model/runs';
import type { Mark } from '../../app/model/insights';
import { SIDES, type Side, type Sides } from '../../app/model/report';
import { fileLabel, formatCount, plural, visible, visibleLines } from '../../app/model/wording';
import { useCounts } from '../comparison/inner-archives';
import { selectFile } from '../comparison/navigation';
import { LineCounts } from '../controls/LineCounts';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { markLabel } from '../insights/marks';
import { WhichRelease } from '../timeline/WhichRelease';
import { hunkQuestion } from '../timeline/store';
import { useComparison } from '../comparison/store';
import { LineText } from './LineText';
import { EXPANDED_LINES, expand } from './actions';
import { unfold } from '../comparison/choices';
import type { Colouring } from './colouring';
import type { FoldRow, GapRow, LineRow } from './rows';
import { type Found, columnsOnLine } from './pieces';

const SIGNS = { old: '−', new: '+' };
const TONES = { old: 'removed', new: 'added' };

interface LineProps {
  row: LineRow;
  text: Sides<Colouring>;
  folds: FileFolds | null;
  sideBySide: boolean;
  found: Found | null;
  marks: readonly Mark[];
}

export function DiffRow({ row, text, folds, sideBySide, found, marks }: LineProps) {
  const number = (side: Side) => (
    <span key={side} className="line-number" data-number={row[side] === null ? '' : row[side] + 1} />
  );
  const cell = (side: Side) => {
    const line = row[side];
    if (line === null) return <div key={side} className="half absent" />;
    const run = row.change && folds ? runAt(folds[side], line) : undefined;
    const mark = marks.find(
      (each) =>
        each.side === side && each.line !== null && each.line <= line + 1 && line < (each.lastLine ?? each.line),
    );
    const label = !mark && run?.start === line && (run.note ?? run.builds) ? labelText(run) : null;
    return (
      <div
        key={side}
        className={`${sideBySide ? 'half' : 'whole'} ${row.change ? TONES[side] : 'context'}${run?.fold ? ' folded' : ''}`}
        data-side={side}
      >
        {sideBySide ? number(side) : SIDES.map(number)}
        <span className="line-sign" data-sign={row.change ? SIGNS[side] : ''} />
        <LineText
          text={text[side]}
          side={side}
          line={line}
          change={row.change}
          found={found?.side === side ? columnsOnLine(found.range, line) : null}
        />
        {mark && (
          <span className="line-note finding" title={visible(mark.text)}>
            {markLabel(mark)}
          </span>
        )}
        {label && (
          <span className={`line-note ${run!.note ?? ''}`} title={visible(label)}>
            {run!.builds ? `in ${plural(run!.builds.length, 'other build')}` : visible(label)}
          </span>
        )}
      </div>
    );
  };
  return sideBySide ? SIDES.map(cell) : cell(row.new === null ? 'old' : 'new');
}

/** `isWritten` is false where the lines are not the file's own, such as reformatted ones. */
export function Gap({ section, row, isWritten }: { section: number; row: GapRow; isWritten: boolean }) {
  const file = useComparison((state) => state.files[section]);
  const count = row.hidden.end - row.hidden.start;
  const button = (edge: 'start' | 'end' | 'all', Icon: typeof UnfoldVertical, label: string) => (
    <button tabIndex={-1} aria-label={label} title={label} onClick={() => expand(section, row, edge)}>
      <Icon aria-hidden />
    </button>
  );
  const isLong = count > EXPANDED_LINES;
  return (
    <>
      <span className="expanders">
        {isLong && row.hidden.start > 0 && button('start', ArrowDownFromLine, `Show the next ${EXPANDED_LINES} lines`)}
        {isLong && row.header !== '' && button('end', ArrowUpFromLine, `Show the previous ${EXPANDED_LINES} lines`)}
        {count > 0 && button('all', UnfoldVertical, `Show ${plural(count, 'unchanged line')}`)}
      </span>
      <code className="truncate">{row.header === '' ? plural(count, 'unchanged line') : visibleLines(row.header)}</code>
      {row.header !== '' && file && (
        <WhichRelease
          {...hunkQuestion(file, isWritten ? { side: 'new', line: row.hidden.end + 1 } : null)}
          isTabStop={false}
        />
      )}
    </>
  );
}

export function Fold({ section, row }: { section: number; row: FoldRow & { at: number } }) {
  return (
    <button className="fold-row" tabIndex={-1} onClick={() => unfold(section, [row.at, row.last])}>
      <ChevronsUpDown aria-hidden />
      <span className="truncate">{visible(row.text)}</span>
    </button>
  );
}

export function ListEntry({ file, index }: { file: FileRow; index: number }) {
  const counts = useCounts(file.id);
  return (
    <>
      <span className="entry-number muted">{formatCount(index + 1)}.</span>
      <StatusLetter status={file.status} />
      <button tabIndex={-1} onClick={() => selectFile(file.id)}>
        <PathText path={fileLabel(file)} />
      </button>
      <LineCounts counts={counts} />
    </>
  );
}
