import type { YourCode } from '../../app/model/ipc/project';
import { EFFECT_WORDS, type ProjectPlace, type Use, detailAfterSymbol, placeInProject } from '../../app/model/project';
import { visible } from '../../app/model/wording';
import { PathText } from '../controls/PathText';
import { openPlace } from '../insights/PlaceLink';
import { Rows } from '../insights/Rows';
import { EFFECT_TONES } from './CauseRows';
import { openOwnPlace } from './store';

export function OwnPlace({ place }: { place: ProjectPlace }) {
  return (
    <button className="use-place" title="Open in your editor" onClick={() => openOwnPlace(place)}>
      <PathText path={placeInProject(place)} />
    </button>
  );
}

function UseRow({ use, lines }: { use: Use; lines: YourCode['lines'][number] | undefined }) {
  const { effect, symbol, declared } = use;
  return (
    <>
      <span className={`insight-tag ${EFFECT_TONES[effect]}`}>{EFFECT_WORDS[effect]}</span>
      <div className="use">
        <p className="insight-text">
          <code>{visible(symbol)}</code> <span className="muted">{visible(detailAfterSymbol(use))}</span>
        </p>
        <div className="use-lines">
          <button title="Open in your editor" onClick={() => openOwnPlace(use)}>
            <span className="use-place">
              <PathText path={placeInProject(use)} />
            </span>
            <code className="truncate">{visible(lines?.own ?? '')}</code>
          </button>
          {declared && (
            <button title="Show in the comparison" onClick={() => void openPlace(declared)}>
              <span className="use-place">
                {declared.side}
                <PathText path={`${declared.path}:${declared.line}`} />
              </span>
              <code className="truncate">{visible(lines?.declared ?? '')}</code>
            </button>
          )}
        </div>
      </div>
    </>
  );
}

/** The uses that pass `test`, each with the project's line beside the package's. */
export function UseRows({ found, test, label }: { found: YourCode; test(use: Use): boolean; label: string }) {
  const rows = found.impact.uses.flatMap((use, at) => (test(use) ? { use, lines: found.lines[at] } : []));
  return (
    <Rows items={rows} first={4} label={label}>
      {(row) => <UseRow {...row} />}
    </Rows>
  );
}
