import './comparison.css';
import { useEffect, useMemo, useState } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { pathOf } from '../../app/model/report';
import { useCommand } from '../commands/registry';
import { OtherPaths } from '../controls/PathText';
import { nameOfPath } from '../controls/short-path';
import { preloadEditor } from '../file/Presented';
import { setText } from '../home/look-up';
import { GoToFile } from '../palette/GoToFile';
import { RepositoryDialog } from '../repository/RepositoryDialog';
import { TimelineDialogs } from '../timeline/TimelineDialogs';
import { changeSettings, useSettings } from '../settings/store';
import { Failure } from './Failure';
import { Header } from './Header';
import { Loading } from './Loading';
import { SidePanel } from './SidePanel';
import { ViewTabs } from './ViewTabs';
import { reportTreeShown, useComparison, useIsPastTree } from './store';
import { leaveComparison, swapSides } from '../shell/screens';
import { Downgrade } from './Downgrade';

/** The tree and its first counts are drawn before the editor loads. */
const EDITOR_DELAY_MS = 150;
/** In a narrow window, the tree gives way to leave the view this many pixels. */
const ROOM_FOR_VIEW = 518;

function Panes({ id }: { id: number }) {
  const isPastTree = useIsPastTree();
  const [initialWidth] = useState(Math.min(useSettings.getState().treeWidth, innerWidth - ROOM_FOR_VIEW));
  const tree = usePanelRef();
  const rememberWidth = () => {
    const treeWidth = Math.round(tree.current?.getSize().inPixels ?? 0);
    if (treeWidth > 0 && treeWidth !== useSettings.getState().treeWidth) changeSettings({ treeWidth });
  };
  useEffect(() => void requestAnimationFrame(() => setTimeout(reportTreeShown, 0, id)), [id]);
  useEffect(() => setText(''), []);
  useEffect(() => {
    const timer = setTimeout(() => requestIdleCallback(preloadEditor), EDITOR_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    // A resize of the window also changes the layout, and the width is wrong at that moment.
    <Group onLayoutChanged={(_, { isUserInteraction }) => isUserInteraction && requestAnimationFrame(rememberWidth)}>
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
      <Panel className="pane" minSize={ROOM_FOR_VIEW}>
        {isPastTree && <ViewTabs />}
        <GoToFile />
        <TimelineDialogs />
        <RepositoryDialog />
      </Panel>
    </Group>
  );
}

function usePathsByName() {
  const files = useComparison((state) => state.files);
  const unchanged = useComparison((state) => state.unchanged);
  return useMemo(() => {
    let byName: Map<string, string[]> | undefined;
    return () => (byName ??= Map.groupBy([...files, ...(unchanged ?? [])].map(pathOf), nameOfPath));
  }, [files, unchanged]);
}

export function ComparisonScreen() {
  const paths = usePathsByName();
  const id = useComparison((state) => state.id);
  const error = useComparison((state) => state.error);
  const hasFiles = useComparison((state) => state.fileCount !== null && !state.isReturning);
  useCommand('close', leaveComparison);
  useCommand('swap', swapSides);

  return (
    <div className="pane">
      <Header />
      <main className="pane">
        <Downgrade />
        <OtherPaths value={paths}>
          {error === null ? hasFiles ? <Panes id={id} /> : <Loading /> : <Failure message={error} />}
        </OtherPaths>
      </main>
    </div>
  );
}
