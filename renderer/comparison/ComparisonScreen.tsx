import './comparison.css';
import { useState } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { useCommand } from '../commands/registry';
import { GoToFile } from '../palette/GoToFile';
import { Palette } from '../palette/Palette';
import { changeSettings, useSettings } from '../settings/store';
import { Failure } from './Failure';
import { Header } from './Header';
import { Loading } from './Loading';
import { SidePanel } from './SidePanel';
import { ViewTabs } from './ViewTabs';
import { closeComparison, swapSides, useComparison } from './store';

function Panes() {
  const [initialWidth] = useState(useSettings.getState().treeWidth);
  const tree = usePanelRef();
  const rememberWidth = () => {
    const treeWidth = Math.round(tree.current?.getSize().inPixels ?? 0);
    if (treeWidth > 0 && treeWidth !== useSettings.getState().treeWidth) changeSettings({ treeWidth });
  };
  return (
    <Group onLayoutChanged={rememberWidth}>
      <Panel
        panelRef={tree}
        defaultSize={initialWidth}
        minSize={200}
        maxSize="60%"
        groupResizeBehavior="preserve-pixel-size"
      >
        <SidePanel />
      </Panel>
      <Separator className="splitter" aria-label="Width of the file tree" />
      <Panel className="pane">
        <ViewTabs />
        <GoToFile />
      </Panel>
    </Group>
  );
}

export function ComparisonScreen() {
  const id = useComparison((state) => state.id);
  const error = useComparison((state) => state.error);
  const hasFiles = useComparison((state) => state.fileCount !== null);
  useCommand('close', closeComparison);
  useCommand('swap', swapSides);

  return (
    <div className="pane">
      <Header />
      <main className="pane">
        {error === null ? hasFiles ? <Panes key={id} /> : <Loading /> : <Failure message={error} />}
      </main>
      <Palette />
    </div>
  );
}
