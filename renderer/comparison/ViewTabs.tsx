import { CheckCheck, Columns2, Pilcrow, WrapText } from 'lucide-react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { plural } from '../../app/model/wording';
import { useCommand } from '../commands/registry';
import { CommandButton } from '../controls/CommandButton';
import { Message } from '../controls/Message';
import { MarkCounts } from '../insights/MarkCounts';
import { useMarks } from '../insights/marks';
import { changeSettings, toggleSetting, useSettings } from '../settings/store';
import { showView } from './navigation';
import { type ViewId, useReading } from './position';
import { useComparison } from './store';
import { VIEWS, type View } from './views';
import { useEffect, useState } from 'react';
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
  // Once shown, the Overview stays laid out behind the other views, and so keeps its place to the pixel.
  const [hasOverview, setHasOverview] = useState(false);
  if (view === 'overview' && !hasOverview) setHasOverview(true);
  useEffect(() => {
    if (isFocusDropped()) focusView();
  }, [view]);

  useCommand('toggleLayout', () => changeSettings({ layout: layout === 'split' ? 'unified' : 'split' }));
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
      <Tabs className="pane views" selectedKey={view} onSelectionChange={(key) => showView(key as ViewId)}>
        <div className="bar">
          <TabList className="tabs" aria-label="Views">
            {VIEWS.map(({ id, label }) => (
              <Tab className="tab" key={id} id={id}>
                {label}
                {id === 'overview' && <MarkCounts marks={marks} />}
              </Tab>
            ))}
          </TabList>
          <span className="spacer" />
          {ignoreWhitespace && <span className="muted truncate">Whitespace is ignored</span>}
          <CommandButton command="toggleWhitespace" icon={Pilcrow} pressed={ignoreWhitespace} />
          <CommandButton command="toggleLayout" icon={Columns2} pressed={layout === 'split'} />
          <CommandButton command="toggleWrap" icon={WrapText} pressed={wrap} />
        </div>
        {VIEWS.map(({ id, Pane }) => (
          <TabPanel className="pane view" key={id} id={id} shouldForceMount={id === 'overview' && hasOverview}>
            <Pane />
          </TabPanel>
        ))}
      </Tabs>
    </>
  );
}
