import './marks.css';
import { GitCommitHorizontal, TriangleAlert, Unplug } from 'lucide-react';
import { LEVELS, type Mark } from '../../app/model/insights';
import { formatCount, plural } from '../../app/model/wording';

/** How many marks there are of each kind, each with its own sign. */
export function MarkCounts({ marks }: { marks: readonly Mark[] }) {
  const countOf = (wanted: Mark['level']) => marks.filter(({ level }) => level === wanted).length;
  const findings = marks.filter(({ level }) => level !== 'breaks' && level !== 'uncommitted');
  const kinds = [
    {
      // One finding may have several places.
      count: new Set(findings.map(({ text }) => text)).size,
      level: LEVELS.find((each) => findings.some(({ level }) => level === each)),
      Icon: TriangleAlert,
      noun: 'finding',
    },
    { count: countOf('breaks'), level: 'breaks', Icon: Unplug, noun: 'breaking change' },
    { count: countOf('uncommitted'), level: 'medium', Icon: GitCommitHorizontal, noun: 'uncommitted change' },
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
