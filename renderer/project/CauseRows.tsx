import './project.css';
import type { ReactNode } from 'react';
import { type Cause, causeTitle, causesOf } from '../../app/model/causes';
import { EFFECT_WORDS, type Effect, type ProjectPlace, type Use, placeInProject } from '../../app/model/project';
import { formatCount, visible, visibleLines } from '../../app/model/wording';
import { PathText } from '../controls/PathText';
import { SmallDiffLines } from '../insights/SmallDiffLines';

export const EFFECT_TONES: Record<Effect, string> = {
  breaks: 'high',
  'may-break': 'medium',
  deprecated: 'deprecated',
  changed: '',
  none: '',
};

const FIRST_PLACES = 6;

interface Props {
  onOpen(place: ProjectPlace): void;
  /** The text of the user's line, where it is at hand. */
  lineOf?(use: Use): string | undefined;
  /** A way to the declaration in the package. */
  declarationOf?(use: Use): ReactNode;
}

function CauseRow({ cause, onOpen, lineOf, declarationOf }: Props & { cause: Cause }) {
  const first = cause.uses[0]!;
  const shown = cause.effect === 'deprecated' ? 0 : cause.uses.length > FIRST_PLACES + 1 ? FIRST_PLACES : Infinity;
  const placesOf = (uses: Use[]) => (
    <ul className="cause-places">
      {uses.map((use, at) => (
        <li key={at}>
          <button title="Open in your editor" onClick={() => onOpen(use)}>
            <span className="use-place">
              <PathText path={placeInProject(use)} />
            </span>
            <code className="truncate">{visible(lineOf?.(use) ?? '')}</code>
          </button>
        </li>
      ))}
    </ul>
  );
  const rest = cause.uses.slice(shown);
  return (
    <li className="cause">
      <p>
        <span className={`chip ${EFFECT_TONES[cause.effect]}`}>{EFFECT_WORDS[cause.effect]}</span>{' '}
        <strong>{visible(causeTitle(cause))}</strong> <span className="muted">{first.errorCode}</span>
      </p>
      {first.checkerMessage && shown > 0 && <pre className="cause-message">{visibleLines(first.checkerMessage)}</pre>}
      {shown > 0 && placesOf(cause.uses.slice(0, shown))}
      {rest.length > 0 && (
        <details>
          <summary className="muted">{shown > 0 ? `${formatCount(rest.length)} more` : 'Where'}</summary>
          {placesOf(rest)}
        </details>
      )}
      {first.declaration && shown > 0 && <SmallDiffLines diff={first.declaration} />}
      {declarationOf?.(first)}
    </li>
  );
}

/** Each cause once, with the checker's message, the places, and how the package's declaration changed. */
export function CauseRows({ uses, label, ...props }: Props & { uses: readonly Use[]; label: string }) {
  if (uses.length === 0) return null;
  return (
    <ul className="causes" aria-label={label}>
      {causesOf(uses).map((cause) => (
        <CauseRow key={`${cause.effect} ${cause.text}`} cause={cause} {...props} />
      ))}
    </ul>
  );
}
