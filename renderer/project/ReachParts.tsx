import { type Reach, placeInProject, reachSentence } from '../../app/model/project';
import { plural, visible } from '../../app/model/wording';
import { Aside } from '../insights/InsightSection';
import { PlaceLink } from '../insights/PlaceLink';
import { Rows } from '../insights/Rows';
import { OwnPlace } from './UseRows';

export function ReachParts({ reach }: { reach: Reach }) {
  const routes = reach.files.flatMap((file) => file.routes);
  return (
    <>
      {reach.running > 0 && <p>{reachSentence(reach)}</p>}
      {routes.length > 0 && (
        <Aside summary={`One path to each of ${plural(routes.length, 'changed place')}`}>
          <Rows items={routes} first={10} label="Paths from your code">
            {({ from, through, to, lines }) => (
              <>
                <span className="insight-field">{plural(lines, 'line')}</span>
                <span className="insight-text route">
                  <span className="muted">
                    {visible([placeInProject(from), ...through.slice(0, -1), ''].join(' → '))}
                  </span>
                  <strong>{visible(through.at(-1)!)}</strong>
                </span>
                <PlaceLink place={to} />
              </>
            )}
          </Rows>
        </Aside>
      )}
      {reach.dynamic.length > 0 && (
        <Aside summary={`Dynamic loading in ${plural(reach.dynamic.length, 'place')}, so more may run`}>
          <Rows items={reach.dynamic} first={10} label="Dynamic loading">
            {(load) => (
              <>
                <span className="insight-text">
                  {load.in === 'project' ? 'Your code' : 'The package'} {load.how}
                </span>
                {load.in === 'project' ? <OwnPlace place={load} /> : <PlaceLink place={{ ...load, side: 'new' }} />}
              </>
            )}
          </Rows>
        </Aside>
      )}
    </>
  );
}
