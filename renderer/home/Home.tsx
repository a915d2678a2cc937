import './home.css';
import { CloudOff, Settings } from 'lucide-react';
import icon from '../../build/icon.svg';
import { CommandButton } from '../controls/CommandButton';
import { useSettings } from '../settings/store';
import { DropSlots } from './DropSlots';
import { History } from './History';
import { PackageField } from './PackageField';
import { RecentProjects } from './RecentProjects';

export function Home() {
  const offline = useSettings((settings) => settings.offline);
  return (
    <main className="home">
      <title>Tare</title>
      <div className="home-column">
        <header className="home-title">
          <img src={icon} alt="" width={52} height={52} />
          <div>
            <h1>Tare</h1>
            <p className="muted">See what changed between two versions of a package.</p>
          </div>
          <span className="spacer" />
          {offline && <CommandButton command="toggleOffline" icon={CloudOff} pressed />}
          <CommandButton command="settings" icon={Settings} />
        </header>
        <PackageField />
        <DropSlots />
        <RecentProjects />
        <History />
      </div>
    </main>
  );
}
