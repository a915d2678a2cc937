import { visible } from '../../app/model/wording';
import { useQuery } from '../comparison/use-query';

export function InsightSections() {
  const findings = useQuery('insights', {})?.value?.findings ?? [];
  return findings.map(({ message }, index) => <p key={index}>{visible(message)}</p>);
}
