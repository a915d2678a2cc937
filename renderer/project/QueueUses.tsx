import {
  EFFECT_WORDS,
  type ProjectImpact,
  affectedUses,
  effectText,
  impactSentence,
  placeInProject,
} from '../../app/model/project';
import { formatCount, visible } from '../../app/model/wording';

const SHOWN = 5;
const TONES: Record<string, string> = { breaks: 'high', 'may-break': 'medium' };

/** A row's affected uses in brief. Its comparison has them all, with their lines. */
export function QueueUses({ impact }: { impact: ProjectImpact }) {
  const affected = affectedUses(impact);
  if (affected.length === 0) return <p className="muted">{visible(impactSentence(impact))}</p>;
  return (
    <section>
      <h3>{visible(impactSentence(impact))}</h3>
      <ul className="queue-findings" aria-label="Affected uses">
        {affected.slice(0, SHOWN).map((use, at) => (
          <li key={at}>
            <span className={`chip ${TONES[use.effect] ?? ''}`}>{EFFECT_WORDS[use.effect]}</span>{' '}
            {visible(effectText(use))} <code className="muted">{visible(placeInProject(use))}</code>
          </li>
        ))}
        {affected.length > SHOWN && (
          <li className="muted">{formatCount(affected.length - SHOWN)} more are in the comparison.</li>
        )}
      </ul>
    </section>
  );
}
