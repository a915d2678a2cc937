import { X } from 'lucide-react';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { showError } from '../shell/notices';
import { showQueue } from '../shell/screens';
import { useCall } from '../shell/use-call';

export function RecentProjects() {
  const { value: projects, reload } = useCall('recentProjects', undefined);
  if (!projects?.length) return null;
  return (
    <section className="history" aria-label="Projects">
      <header>
        <h2>Projects</h2>
      </header>
      <ul>
        {projects.map(({ folder, place }) => (
          <li key={folder.token}>
            <button className="history-entry" onClick={() => showQueue({ kind: 'folder', folder })}>
              <span className="history-title">
                <strong>{visible(folder.label)}</strong>{' '}
                <span className="history-facts muted">in {visible(place)}</span>
              </span>
            </button>
            <button
              className="button quiet icon"
              aria-label={`Remove ${visible(folder.label)} from this list`}
              title="Remove from this list"
              // The second click of a double click lands on the row that has moved up.
              onClick={({ detail }) => detail <= 1 && call('dropProject', { folder }).then(reload, showError)}
            >
              <X aria-hidden />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
