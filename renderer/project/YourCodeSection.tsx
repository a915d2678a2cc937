import './project.css';
import { checkerSentence } from '../../app/model/causes';
import type { YourCode } from '../../app/model/ipc/project';
import { affectedUses, impactSentence } from '../../app/model/project';
import { plural, visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { Banner } from '../controls/Banner';
import { PathText } from '../controls/PathText';
import { Aside, InsightSection } from '../insights/InsightSection';
import { Rows } from '../insights/Rows';
import { openPlace } from '../insights/PlaceLink';
import { CauseRows } from './CauseRows';
import { ReachParts } from './ReachParts';
import { OwnPlace, UseRows } from './UseRows';
import { openOwnPlace, useProject } from './store';

function Found({ found }: { found: YourCode }) {
  const { uses, unread, reach, notes, checker } = found.impact;
  const affected = affectedUses(found.impact).length;
  return (
    <>
      <CauseRows
        uses={uses.filter(({ checker }) => checker)}
        label="New errors"
        onOpen={openOwnPlace}
        lineOf={(use) => found.lines[uses.indexOf(use)]?.own}
        declarationOf={({ declared }) =>
          declared && (
            <button className="insight-action" onClick={() => void openPlace(declared)}>
              Show the declaration
            </button>
          )
        }
      />
      <UseRows found={found} test={({ checker, effect }) => !checker && effect !== 'none'} label="Affected uses" />
      <Rows items={checker?.status === 'done' ? checker.gaps : []} first={3} label="What the checker left out">
        {({ path, reason, blocks }) => (
          <>
            <span className={`insight-tag ${blocks ? 'medium' : ''}`}>not checked</span>
            <span className="insight-text">{visible(reason)}</span>
            {path !== null && <OwnPlace place={{ path, line: 1 }} />}
          </>
        )}
      </Rows>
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
          <UseRows found={found} test={({ effect }) => effect === 'none'} label="Other uses" />
        </Aside>
      )}
      <p className="insight-remark">{visible([checkerSentence(found.impact) ?? '', ...notes].join(' '))}</p>
    </>
  );
}

export function YourCodeSection() {
  const { folder, from, found, error } = useProject();
  if (folder === null) return null;
  return (
    <InsightSection
      title="Your code"
      summary={found ? impactSentence(found.impact).slice(0, -1) : error === null ? 'Checking…' : 'Not searched'}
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
