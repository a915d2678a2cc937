import type { ProjectTabs as Tabs } from '../../app/model/ipc/queue';
import { useCommand } from '../commands/registry';
import { showQueue } from '../shell/screens';
import { useQueue } from './store';

/** While a tab is being listed, or after that has failed, its source tells. */
export function useTabs(): { tabs: Tabs | null; shown: keyof Tabs | null } {
  const queue = useQueue((state) => state.queue);
  const source = useQueue((state) => state.source);
  if (queue) return { tabs: queue.tabs, shown: queue.survey ? 'available' : 'branch' };
  if (source?.kind !== 'project' && source?.kind !== 'available') return { tabs: null, shown: null };
  const { folder, ref } = source;
  return {
    tabs: {
      branch: ref === null ? null : { kind: 'project', folder, ref },
      available: { kind: 'available', folder, ref },
    },
    shown: source.kind === 'project' ? 'branch' : 'available',
  };
}

export function ProjectTabs() {
  const { tabs, shown } = useTabs();
  const show = (tab: keyof Tabs) => void (tab !== shown && showQueue(tabs![tab]!));
  useCommand('showBranch', () => show('branch'), Boolean(tabs?.branch));
  useCommand('showAvailable', () => show('available'), tabs !== null);
  if (!tabs) return null;
  const tab = (id: keyof Tabs, label: string, title: string) => (
    <button
      className="tab"
      title={tabs[id] ? title : 'This folder has no git history'}
      aria-current={id === shown ? 'page' : undefined}
      data-selected={id === shown || undefined}
      disabled={!tabs[id]}
      onClick={() => show(id)}
    >
      {label}
    </button>
  );
  return (
    <nav className="tabs project-tabs" aria-label="Project">
      {tab('branch', 'This branch', 'What this branch upgrades (1)')}
      {tab('available', 'Available', 'What the project could upgrade (2)')}
    </nav>
  );
}
