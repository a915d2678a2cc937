import { Command, Search } from 'lucide-react';
import { formatCount, plural } from '../../app/model/wording';
import { CommandButton } from '../controls/CommandButton';
import { LineCounts } from '../controls/LineCounts';
import { ExportMenu } from '../export/ExportMenu';
import { ReviewBar } from '../review/ReviewBar';
import { Remarks } from './Remarks';
import { Title } from './Title';
import { useComparison, useIsPastTree } from './store';
import { leaveComparison } from '../shell/screens';
import { ScreenButtons } from '../shell/ScreenButtons';

function Totals() {
  const { totals, fileCount, counts, error } = useComparison();
  if (error !== null || fileCount === null) return null;
  if (totals) {
    return (
      <p className="totals" role="status" aria-label="Totals">
        <span className="muted">{plural(totals.files, 'file')}</span> <LineCounts counts={totals} />
      </p>
    );
  }
  return (
    <div className="totals">
      <span className="muted">
        {counts.length < fileCount
          ? `Comparing ${formatCount(counts.length)} of ${plural(fileCount, 'file')}`
          : 'Verifying'}
      </span>
      <progress aria-label="Files compared" value={counts.length} max={fileCount} />
      <button className="button" onClick={leaveComparison}>
        Cancel
      </button>
    </div>
  );
}

export function Header() {
  const hasFailed = useComparison((state) => state.error !== null);
  const hasFiles = useIsPastTree() && !hasFailed;
  return (
    <header className="bar comparison-header">
      <div className="header-part">
        <ScreenButtons />
        <Title />
      </div>
      <div className="header-part spacer">
        <Totals />
        <span className="spacer" />
        <Remarks />
        {hasFiles && <ReviewBar />}
        {hasFiles && (
          <div className="header-tools">
            <CommandButton command="search" icon={Search} />
            <ExportMenu />
            <CommandButton command="palette" icon={Command} />
          </div>
        )}
      </div>
    </header>
  );
}
