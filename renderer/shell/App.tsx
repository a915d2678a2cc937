import './shell.css';
import { Suspense, lazy, useEffect } from 'react';
import { useCommand } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { Home } from '../home/Home';
import { chooseSides } from '../home/slots';
import { changeSettings } from '../settings/store';
import { DropTarget } from './DropTarget';
import { Toast } from './Toast';

const loadScreen = () => import('../comparison/ComparisonScreen');
const ComparisonScreen = lazy(async () => ({ default: (await loadScreen()).ComparisonScreen }));

export function App() {
  const isOpen = useComparison((state) => state.sources !== null);
  useCommand('open', () => chooseSides('archives'));
  useCommand('openFolder', () => chooseSides('folder'));
  useCommand('themeSystem', () => changeSettings({ theme: 'system' }));
  useCommand('themeLight', () => changeSettings({ theme: 'light' }));
  useCommand('themeDark', () => changeSettings({ theme: 'dark' }));
  useEffect(() => void requestIdleCallback(() => void loadScreen()), []);

  return (
    <>
      <Suspense>{isOpen ? <ComparisonScreen /> : <Home />}</Suspense>
      <DropTarget />
      <Toast />
    </>
  );
}
