import { useState } from 'react';
import type { Source } from '../../app/model/source';
import { Predecessor } from './Predecessor';
import { showQueue } from '../shell/screens';

/** It waits in a slot meanwhile, so dropping a second folder answers the question too. */
export function ProjectQuestion({ folder }: { folder: Extract<Source, { kind: 'chosen' }> }) {
  const [isSide, setSide] = useState(false);
  if (isSide) return <Predecessor source={folder} />;
  const review = () => showQueue({ kind: 'project', folder, ref: 'HEAD' });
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
