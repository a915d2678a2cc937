import './styles/theme.css';
import './styles/base.css';
import './controls/controls.css';
import { createRoot } from 'react-dom/client';
import { call, on } from './bridge';
import { listenForCommands } from './commands/registry';
import { acceptOffer } from './home/slots';
import { useSettings } from './settings/store';
import { App } from './shell/App';
import { showError } from './shell/notices';

listenForCommands();
on('offer', acceptOffer);
on('problem', showError);

const { settings, offer } = await call('ready', undefined);
useSettings.setState(settings);
acceptOffer(offer);
createRoot(document.querySelector('#root')!).render(<App />);
