import type { CommandId } from '../../app/model/commands';
import { runCommand, useIsEnabled } from '../commands/registry';
import { useProject } from '../project/store';

function Question({ command, children }: { command: CommandId; children: string }) {
  return (
    useIsEnabled(command) && (
      <button className="insight-action" onClick={() => runCommand(command)}>
        {children}
      </button>
    )
  );
}

/** What Tare can answer too, once it is asked. */
export function NextQuestions() {
  const hasProject = useProject((state) => state.folder !== null);
  return (
    <p className="next-questions">
      {!hasProject && <Question command="chooseProject">Does it break your code?</Question>}
      <Question command="checkAdvisories">Which advisories does it fix?</Question>
      <Question command="showTimeline">Which release changed what?</Question>
      <Question command="checkSource">Does it match its repository?</Question>
    </p>
  );
}
