import { InsightSections } from '../insights/InsightSections';

export function OverviewPane() {
  return <InsightSections />;
}
