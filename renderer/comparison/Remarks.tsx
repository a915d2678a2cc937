import { Info, TriangleAlert } from 'lucide-react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { originNotes } from '../../app/model/origin-wording';
import { SIDES, type SideSummary } from '../../app/model/report';
import { formatCount, plural, visible } from '../../app/model/wording';
import { Origins } from '../versions/Origins';
import { useComparison } from './store';

const LISTED = 200;

/** Odd entries, things left out and degraded results, behind one button. */
function Notes() {
  const sides = useComparison((state) => state.sides);
  const degraded = useComparison((state) => state.degraded);
  if (!sides) return null;

  const oddities = SIDES.flatMap((side) => {
    const { warning, oddities: own } = sides[side];
    const unlike = warning === null ? [] : [{ side: null, path: null, message: warning }];
    return [...unlike, ...own.map(({ path, message }) => ({ side, path, message }))];
  });
  const notesOf = ({ notes, warning, origin }: SideSummary) => {
    const shownElsewhere = [warning, ...(origin ? originNotes(origin) : [])];
    return notes.filter((note) => !shownElsewhere.includes(note));
  };
  const remarks = [
    ...oddities,
    ...SIDES.flatMap((side) => notesOf(sides[side]).map((message) => ({ side, path: null, message }))),
    ...degraded.map(({ path, reason }) => ({ side: null, path, message: reason })),
  ];
  if (remarks.length === 0) return null;

  return (
    <DialogTrigger>
      <Button className={oddities.length > 0 ? 'button remarks-warning' : 'button quiet'}>
        {oddities.length > 0 ? <TriangleAlert aria-hidden /> : <Info aria-hidden />}
        {plural(remarks.length, oddities.length > 0 ? 'warning' : 'note')}
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog aria-label="Warnings and notes">
          <ul className="remarks selectable">
            {remarks.slice(0, LISTED).map(({ side, path, message }, index) => (
              <li key={index}>
                {path !== null && <code>{visible(path)}</code>}
                <p>
                  {side && <span className="muted">{side === 'old' ? 'Old: ' : 'New: '}</span>}
                  {visible(message)}
                </p>
              </li>
            ))}
            {remarks.length > LISTED && (
              <li className="muted">{formatCount(remarks.length - LISTED)} more are in the JSON report.</li>
            )}
          </ul>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

export function Remarks() {
  return (
    <>
      <Origins />
      <Notes />
    </>
  );
}
