import type { CommandId } from '../../app/model/commands';
import { runCommand, useIsEnabled } from '../commands/registry';
import { useComparison } from '../comparison/store';
import { useProject } from '../project/store';
import { usePurpose } from '../purpose/store';
import { useSettings } from '../settings/store';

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
  const checksAdvisories = useSettings((settings) => settings.advisories);
  const isPackage = useComparison(({ sides }) => Boolean(sides?.new.name));
  return (
    <p className="next-questions">
      {!hasProject && <Question command="chooseProject">Does it break your code?</Question>}
      {isPackage && !checksAdvisories && (
        <button className="insight-action" onClick={() => usePurpose.setState({ isAsking: true })}>
          Which advisories does it fix?
        </button>
      )}
      <Question command="showTimeline">Which release changed what?</Question>
      <Question command="checkSource">Does it match its repository?</Question>
    </p>
  );
}
