import { useCommand } from '../commands/registry';
import { showView } from '../comparison/navigation';
import { loadProject, useProject } from './store';

export function useProjectCommands(): void {
  const hasProject = useProject((state) => state.folder !== null);
  const isOfQueue = useProject((state) => state.from === 'queue');
  useCommand('chooseProject', () => {
    showView('overview');
    return loadProject('dialog');
  });
  useCommand('searchProject', () => loadProject(isOfQueue ? 'queue' : 'memory'), hasProject);
  useCommand('forgetProject', () => loadProject('nowhere'), hasProject && !isOfQueue);
}
