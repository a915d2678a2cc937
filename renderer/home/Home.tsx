import './home.css';
import icon from '../../build/icon.svg';
import { DropSlots } from './DropSlots';

export function Home() {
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
        </header>
        <DropSlots />
      </div>
    </main>
  );
}
