import type { FoldSummary } from '../../app/model/folds';
import type { RunningFile } from '../../app/model/ipc/overview';
import { reachedText } from '../../app/model/project';
import { pathOf } from '../../app/model/report';
import { type SymbolChange, moveText, roleTotals, runningLines } from '../../app/model/roles';
import { formatCount, plural, visible } from '../../app/model/wording';
import { showInEditor } from '../comparison/navigation';
import { useComparison } from '../comparison/store';
import { useQuery } from '../comparison/use-query';
import { PathText } from '../controls/PathText';
import { StatusLetter } from '../controls/StatusMark';
import { useMinifiedText } from '../file/MinifiedLabel';
import { InsightSection } from '../insights/InsightSection';
import { Rows } from '../insights/Rows';
import { useProject } from '../project/store';
import { WhichRelease } from '../timeline/WhichRelease';
import { useListing } from '../tree/listed-files';
import { FileHeading, FileLines } from './FileLines';
import { isShownWhole } from './items';
import { useOverview } from './store';

const LABEL = 'Files with running code';
const FIRST_FILES = 6;
const SIGNS = { added: '+', removed: '−', changed: '', moved: '↷' };

function SymbolLink({ file, symbol }: { file: number; symbol: SymbolChange }) {
  const side = symbol.new ? 'new' : 'old';
  const { name, kind, change } = symbol;
  const path = useComparison((state) => state.files[file]![`${side}Path`]!);
  return (
    <span className="symbol-link">
      <button
        className={`symbol ${change}`}
        title={visible(`${kind} ${name}: ${change === 'moved' ? moveText(symbol, side) : change}`)}
        onClick={() => showInEditor(file, { side, line: symbol[side]![0] + 1 })}
      >
        {SIGNS[change]}
        {visible(name)}
      </button>
      <WhichRelease
        subject={{ kind: 'symbol', side, path, old: symbol.old, new: symbol.new }}
        about={`The ${kind} ${name} in ${path}`}
        isTabStop={false}
      />
    </span>
  );
}

function RunningRow({ file, lines, symbols, symbolCount, reason }: RunningFile & { reason: string }) {
  const row = useComparison((state) => state.files[file]!);
  const minified = useMinifiedText(row);
  const reached = useProject((state) => state.reached);
  return (
    <>
      <button className="running-file" title={visible(reason)} onClick={() => showInEditor(file)}>
        <StatusLetter status={row.status} />
        <PathText path={pathOf(row)} />
      </button>
      <span className="insight-text symbols">
        {symbols.map((symbol, index) => (
          <SymbolLink key={index} file={file} symbol={symbol} />
        ))}
        {symbolCount > symbols.length && (
          <span className="muted">and {formatCount(symbolCount - symbols.length)} more</span>
        )}
        {symbols.length === 0 && <span className="muted">{minified ?? visible(reason)}</span>}
      </span>
      {reached && <span className="insight-remark">{reachedText(reached.get(file)?.lines ?? 0)}</span>}
      <span className="counts muted">{formatCount(lines)}</span>
    </>
  );
}

/** A few running lines are shown as they are. More are listed by file and function. */
export function RunningSection({ summary }: { summary: FoldSummary }) {
  const count = useOverview((state) => state.shownRows[LABEL]) ?? FIRST_FILES + 1;
  const files = useListing(({ all }) => all).flatMap(({ id: file }) => {
    const lines = summary.files[file]?.lines ?? {};
    return runningLines(lines) > 0 ? { file, lines } : [];
  });
  const listed = useQuery('runningFiles', { files: files.slice(0, count).map(({ file }) => file) })?.value ?? [];
  const totals = roleTotals(summary.files);
  if (files.length === 0) return null;
  const vendored = totals.vendored ? `, ${formatCount(totals.vendored)} of them vendored` : '';
  return (
    <InsightSection title="Running code" summary={`${plural(runningLines(totals), 'line')}${vendored}`}>
      {isShownWhole(summary) ? (
        <div className="running-lines">
          {files.flatMap(({ file, lines }) =>
            (['runs', 'vendored'] as const).flatMap((role) =>
              lines[role] ? (
                <div key={`${file} ${role}`}>
                  <FileHeading file={file} lines={lines[role]} selection={role} />
                  <FileLines file={file} selection={role} skip={0} count={lines[role]} />
                </div>
              ) : (
                []
              ),
            ),
          )}
        </div>
      ) : (
        <Rows items={listed} total={files.length} first={FIRST_FILES} label={LABEL}>
          {(each) => <RunningRow {...each} reason={summary.files[each.file]!.reason} />}
        </Rows>
      )}
    </InsightSection>
  );
}
