import { CheckCheck, Columns2, Pilcrow, WrapText } from 'lucide-react';
import { Tab, TabList, Tabs } from 'react-aria-components';
import { plural } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { CommandButton } from '../controls/CommandButton';
import { Message } from '../controls/Message';
import { MarkCounts } from '../insights/MarkCounts';
import { useMarks } from '../insights/marks';
import { changeSettings, toggleSetting, useSettings } from '../settings/store';
import { showView } from './navigation';
import { type ViewId, pinPosition, useReading } from './position';
import { useComparison } from './store';
import { VIEWS, type View } from './views';
import { Activity, useEffect, useState } from 'react';
import { focusView, isFocusDropped } from '../controls/focus';

function ViewCommand({ view }: { view: View }) {
  useCommand(view.command, () => showView(view.id));
  return null;
}

export function ViewTabs() {
  const view = useReading((state) => state.view);
  const marks = useMarks(({ all }) => all);
  const nothingSelected = useReading((state) => state.selected === null);
  const identical = useComparison((state) => state.totals?.files === 0);
  const unchangedCount = useComparison((state) => state.unchangedCount);
  const { layout, wrap, ignoreWhitespace } = useSettings();
  // Once shown, the Overview keeps its state behind the other views, but does no work there.
  const [hasOverview, setHasOverview] = useState(false);
  if (view === 'overview' && !hasOverview) setHasOverview(true);
  // The library's tabs refer to their panels by ids that begin with that of their list.
  const [tabList, setTabList] = useState<HTMLDivElement | null>(null);
  useEffect(() => {
    if (isFocusDropped()) focusView();
  }, [view]);

  useCommand('toggleLayout', () => {
    pinPosition();
    changeSettings({ layout: layout === 'split' ? 'unified' : 'split' });
  });
  useCommand('toggleWrap', () => toggleSetting('wrap'));
  useCommand('toggleWhitespace', () => toggleSetting('ignoreWhitespace'));

  if (identical && nothingSelected) {
    return (
      <Message icon={CheckCheck} title="The two sides are identical">
        <p>Both hold the same {plural(unchangedCount, 'file')}, byte for byte.</p>
      </Message>
    );
  }
  return (
    <>
      {VIEWS.map((each) => (
        <ViewCommand key={each.id} view={each} />
      ))}
      <div className="pane views">
        <div className="bar">
          <Tabs className="tabs" selectedKey={view} onSelectionChange={(key) => showView(key as ViewId)}>
            <TabList ref={setTabList} className="tabs" aria-label="Views">
              {VIEWS.map(({ id, label }) => (
                <Tab className="tab" key={id} id={id}>
                  {label}
                  {id === 'overview' && <MarkCounts marks={marks} />}
                </Tab>
              ))}
            </TabList>
          </Tabs>
          <span className="spacer" />
          {ignoreWhitespace && <span className="muted truncate">Whitespace is ignored</span>}
          <CommandButton command="toggleWhitespace" icon={Pilcrow} pressed={ignoreWhitespace} />
          <CommandButton command="toggleLayout" icon={Columns2} pressed={layout === 'split'} />
          <CommandButton command="toggleWrap" icon={WrapText} pressed={wrap} />
        </div>
        {/* The library's own panel forces a layout after every change in it, and `Tabs` would mount these twice. */}
        {VIEWS.map(({ id, label, Pane }) =>
          id === view || (id === 'overview' && hasOverview) ? (
            <Activity key={id} mode={id === view ? 'visible' : 'hidden'}>
              <div
                id={`${tabList?.id}-tabpanel-${id}`}
                className="pane view"
                role="tabpanel"
                aria-label={label}
                inert={id !== view}
              >
                <Pane />
              </div>
            </Activity>
          ) : null,
        )}
      </div>
    </>
  );
}
