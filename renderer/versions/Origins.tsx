import './versions.css';
import { CloudOff, PackageCheck, TriangleAlert } from 'lucide-react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { verification, withdrawals } from '../../app/model/origin-wording';
import { SIDES, type SideSummary } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { useComparison } from '../comparison/store';
import { formatDate } from './dates';

function factsOf({ origin, label }: SideSummary): [string, string][] {
  if (!origin) return [['Local', label]];
  const published = [formatDate(origin.published), origin.publisher && `by ${origin.publisher}`].filter(Boolean);
  const facts = {
    File: origin.file,
    Registry: origin.registry,
    Published: published.join(' '),
    Digest: `${origin.digest}, ${verification(origin)}`,
    Status: withdrawals(origin).join(' '),
  };
  return Object.entries(facts).filter(([, fact]) => fact !== '');
}

/** Where each side came from, behind one button that names the most pressing thing about them. */
export function Origins() {
  const sides = useComparison((state) => state.sides);
  const offline = useComparison((state) => state.offline);
  const origins = SIDES.flatMap((side) => sides?.[side].origin ?? []);
  if (!sides || origins.length === 0) return null;

  const concern = Object.entries({
    Yanked: origins.some(({ yanked }) => yanked !== null),
    'No hash': origins.some(({ verified }) => !verified),
    Deprecated: origins.some(({ deprecated }) => deprecated !== null),
  }).find(([, applies]) => applies)?.[0];
  const Icon = concern ? TriangleAlert : offline ? CloudOff : PackageCheck;
  const word = concern ?? (offline && 'Offline');

  return (
    <DialogTrigger>
      <Button
        className={concern ? 'button remarks-warning' : `button quiet ${word ? '' : 'icon'}`}
        aria-label={`Sources${word ? `: ${word}` : ''}`}
      >
        <Icon aria-hidden />
        {word}
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog className="origins selectable" aria-label="Sources">
          {offline && <p>These are the nearest cached versions, because {visible(offline)}.</p>}
          {SIDES.map((side) => (
            <section key={side}>
              <h3>{side === 'old' ? 'Old' : 'New'}</h3>
              <dl className="origin-facts">
                {factsOf(sides[side]).map(([term, fact]) => (
                  <div key={term}>
                    <dt>{term}</dt>
                    <dd>{visible(fact)}</dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
