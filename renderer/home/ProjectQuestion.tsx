import { useState } from 'react';
import type { Source } from '../../app/model/source';
import { openQueue } from '../queue/store';
import { Predecessor } from './Predecessor';
import { setFirstSide } from './slots';

/** It waits in the old slot meanwhile, so dropping a second folder answers the question too. */
export function ProjectQuestion({ folder }: { folder: Extract<Source, { kind: 'chosen' }> }) {
  const [isSide, setSide] = useState(false);
  if (isSide) return <Predecessor source={folder} />;
  const review = () => {
    setFirstSide(null);
    openQueue({ kind: 'project', folder, ref: 'HEAD' });
  };
  return (
    <div className="package-card" role="group" aria-label="A project, or one side?">
      <span className="spacer">Is this folder a project, or one side of a comparison?</span>
      <button className="button" onClick={() => setSide(true)}>
        One side
      </button>
      <button className="button primary" onClick={review}>
        A project: review its upgrades
      </button>
    </div>
  );
}
