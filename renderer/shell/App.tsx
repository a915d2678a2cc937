import './shell.css';
import { useEffect } from 'react';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { Home } from '../home/Home';
import { findPackage } from '../home/look-up';
import { chooseSides } from '../home/offers';
import { useQueue } from '../queue/store';
import { changeSettings, toggleOffline } from '../settings/store';
import { DropTarget } from './DropTarget';
import { Toast } from './Toast';
import { deferred } from './deferred';
import { showDialog, useDialog } from './dialogs';
import { travel } from './screens';
import { useVisited } from './visited';

const ComparisonScreen = deferred(async () => (await import('../comparison/ComparisonScreen')).ComparisonScreen);
const QueueScreen = deferred(async () => (await import('../queue/QueueScreen')).QueueScreen);
const QueueBar = deferred(async () => (await import('../queue/QueueBar')).QueueBar);
const LibraryDialog = deferred(async () => (await import('./LibraryDialog')).LibraryDialog);

export function App() {
  const { dialog } = useDialog();
  const isOpen = useComparison((state) => state.sources !== null);
  const comparison = useComparison((state) => state.id);
  const hasQueue = useQueue((state) => state.source !== null);

  useCommand(
    'back',
    () => travel('back'),
    useVisited(({ back }) => back.length > 0),
  );
  useCommand(
    'forward',
    () => travel('forward'),
    useVisited(({ forward }) => forward.length > 0),
  );
  useCommand('open', () => chooseSides('archives'));
  useCommand('openFolder', () => chooseSides('folder'));
  useCommand('findPackage', findPackage);
  useCommand('settings', () => showDialog({ kind: 'settings' }));
  useCommand('toggleOffline', toggleOffline);
  useCommand('themeSystem', () => changeSettings({ theme: 'system' }));
  useCommand('themeLight', () => changeSettings({ theme: 'light' }));
  useCommand('themeDark', () => changeSettings({ theme: 'dark' }));
  useEffect(() => void requestIdleCallback(ComparisonScreen.preload), []);

  return (
    <>
      {isOpen && (
        <div className="pane">
          <ComparisonScreen key={comparison} />
          {hasQueue && <QueueBar />}
        </div>
      )}
      {!isOpen && (hasQueue ? <QueueScreen /> : <Home />)}
      {dialog && <LibraryDialog dialog={dialog} />}
      <DropTarget />
      <Toast />
    </>
  );
}
