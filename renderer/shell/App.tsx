import './shell.css';
import { Suspense, lazy, useEffect } from 'react';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { Home } from '../home/Home';
import { findPackage } from '../home/look-up';
import { chooseSides } from '../home/slots';
import { changeSettings, toggleOffline } from '../settings/store';
import { DropTarget } from './DropTarget';
import { Toast } from './Toast';
import { showDialog, useDialog } from './dialogs';

const loadScreen = () => import('../comparison/ComparisonScreen');
const ComparisonScreen = lazy(async () => ({ default: (await loadScreen()).ComparisonScreen }));
const LibraryDialog = lazy(async () => ({ default: (await import('./LibraryDialog')).LibraryDialog }));

export function App() {
  const { dialog } = useDialog();
  const isOpen = useComparison((state) => state.sources !== null);
  useCommand('open', () => chooseSides('archives'));
  useCommand('openFolder', () => chooseSides('folder'));
  useCommand('findPackage', findPackage);
  useCommand('settings', () => showDialog({ kind: 'settings' }));
  useCommand('toggleOffline', toggleOffline);
  useCommand('themeSystem', () => changeSettings({ theme: 'system' }));
  useCommand('themeLight', () => changeSettings({ theme: 'light' }));
  useCommand('themeDark', () => changeSettings({ theme: 'dark' }));
  useEffect(() => void requestIdleCallback(() => void loadScreen()), []);

  return (
    <>
      <Suspense>{isOpen ? <ComparisonScreen /> : <Home />}</Suspense>
      <Suspense>{dialog && <LibraryDialog dialog={dialog} />}</Suspense>
      <DropTarget />
      <Toast />
    </>
  );
}
