import './project.css';
import type { YourCode } from '../../app/model/ipc/project';
import { affectedUses, impactSentence } from '../../app/model/project';
import { plural, visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { PathText } from '../controls/PathText';
import { Aside, InsightSection } from '../insights/InsightSection';
import { Rows } from '../insights/Rows';
import { ReachParts } from './ReachParts';
import { OwnPlace, UseRows } from './UseRows';
import { useProject } from './store';

function Found({ found }: { found: YourCode }) {
  const { uses, unread, reach, notes } = found.impact;
  const affected = affectedUses(found.impact).length;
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
      summary={found ? impactSentence(found.impact).slice(0, -1) : error === null ? 'Searching…' : 'Not searched'}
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
