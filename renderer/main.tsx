import './styles/theme.css';
import './styles/base.css';
import './controls/controls.css';
import { createRoot } from 'react-dom/client';
import { causeOf } from '../app/model/errors';
import { call, listenToMain, on } from './bridge';
import { listenForCommands } from './commands/registry';
import { useComparison } from './comparison/store';
import { acceptOffer } from './home/offers';
import { Palette } from './palette/Palette';
import { useSettings } from './settings/store';
import { App } from './shell/App';
import { showError } from './shell/notices';
import { endComparison, hearComparison } from './comparison/lifetime';
import { hearQueueRows } from './queue/store';

listenToMain();
listenForCommands();
on('comparison', hearComparison);
on('queueRows', hearQueueRows);
on('offer', acceptOffer);
on('problem', showError);

const { settings, offer } = await call('ready', undefined);
useSettings.setState(settings);
acceptOffer(offer);
const page = (
  <>
    <App />
    <Palette />
  </>
);
const root = createRoot(document.querySelector('#root')!, {
  // React has taken the whole page down by now. The home screen needs nothing of what failed.
  onUncaughtError(error) {
    console.error(error);
    if (useComparison.getState().sources === null) return;
    endComparison();
    showError(`The comparison could not be drawn, and was closed: ${causeOf(error)}`);
    root.render(page);
  },
});
root.render(page);
