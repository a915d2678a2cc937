import './marks.css';
import { TriangleAlert, Unplug } from 'lucide-react';
import { LEVELS, type Mark } from '../../app/model/insights';
import { formatCount, plural } from '../../app/model/wording';

/** How many findings and breaking changes there are, each with its own sign. */
export function MarkCounts({ marks }: { marks: readonly Mark[] }) {
  const findings = marks.filter(({ level }) => level !== 'breaks');
  const kinds = [
    {
      count: findings.length,
      level: LEVELS.find((each) => findings.some(({ level }) => level === each)),
      Icon: TriangleAlert,
      noun: 'finding',
    },
    { count: marks.length - findings.length, level: 'breaks', Icon: Unplug, noun: 'breaking change' },
  ];
  return kinds.map(
    ({ count, level, Icon, noun }) =>
      count > 0 && (
        <span
          key={noun}
          className={`mark-count ${level}`}
          role="img"
          aria-label={plural(count, noun)}
          title={plural(count, noun)}
        >
          <Icon aria-hidden />
          {formatCount(count)}
        </span>
      ),
  );
}
