import './project.css';
import type { YourCode } from '../../app/model/ipc/project';
import { EFFECTS, EFFECT_WORDS, effectCountsOf } from '../../app/model/project';
import { formatCount, plural, visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { PathText } from '../controls/PathText';
import { Aside, InsightSection } from '../insights/InsightSection';
import { Rows } from '../insights/Rows';
import { ReachParts } from './ReachParts';
import { OwnPlace, UseRows } from './UseRows';
import { useProject } from './store';

function summaryOf({ impact: { uses, searched } }: YourCode): string {
  if (uses.length === 0) return searched ? 'No use was found' : 'Not searched';
  const counts = effectCountsOf(uses);
  const told = EFFECTS.flatMap((effect) =>
    effect !== 'none' && counts[effect] > 0
      ? `${formatCount(counts[effect])} ${effect === 'breaks' ? 'broken' : EFFECT_WORDS[effect]}`
      : [],
  );
  return [plural(uses.length, 'use'), ...told].join(' · ');
}

function Found({ found }: { found: YourCode }) {
  const { uses, unread, reach, notes } = found.impact;
  const affected = uses.length - effectCountsOf(uses).none;
  return (
    <>
      <UseRows found={found} start={0} end={affected} label="Affected uses" />
      <Rows items={unread} first={3} label="Files of yours that were not read">
        {({ path, reason }) => (
          <>
            <span className="insight-tag medium">not read</span>
            <span className="insight-text">{visible(reason)}</span>
            <OwnPlace place={{ path, line: 1 }} />
          </>
        )}
      </Rows>
      {reach && uses.length > 0 && <ReachParts reach={reach} />}
      {affected < uses.length && (
        <Aside summary={`${plural(uses.length - affected, 'use')} with no change found`}>
          <UseRows found={found} start={affected} label="Other uses" />
        </Aside>
      )}
      <p className="insight-remark">{visible(notes.join(' '))}</p>
    </>
  );
}

export function YourCodeSection() {
  const { folder, from, found, error } = useProject();
  if (folder === null) return null;
  return (
    <InsightSection
      title="Your code"
      summary={found ? summaryOf(found) : error === null ? 'Searching…' : 'Not searched'}
    >
      <p className="project-bar">
        <span className="muted project-folder">
          <PathText path={folder} />
        </span>
        <button className="insight-action" onClick={() => runCommand('searchProject')}>
          Search again
        </button>
        <button className="insight-action" onClick={() => runCommand('chooseProject')}>
          Change…
        </button>
        {from !== 'queue' && (
          <button className="insight-action" onClick={() => runCommand('forgetProject')}>
            Forget
          </button>
        )}
      </p>
      {error !== null && <Banner warning>{visible(error.replace(/^t/, 'T'))}.</Banner>}
      {found && <Found found={found} />}
    </InsightSection>
  );
}
