import { FileWarning } from 'lucide-react';
import { SIDES } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { Message } from '../controls/Message';
import { useComparison } from './store';
import { sideWithoutFault, useSlots } from '../home/slots';
import { leaveComparison, compareAgain } from '../shell/screens';

function chooseAgain(message: string): void {
  const { sources, ordered } = useComparison.getState();
  leaveComparison();
  useSlots.setState({ waiting: sideWithoutFault(sources!, message, ordered) });
}

export function Failure({ message }: { message: string }) {
  const isPublished = useComparison(({ sources }) => SIDES.some((side) => sources?.[side].kind === 'published'));
  return (
    <Message icon={FileWarning} title="These could not be compared" role="alert">
      <p>{visible(message.replace(/\.?$/, '.'))}</p>
      <div className="actions">
        <button className="button primary" onClick={() => chooseAgain(message)}>
          Choose again
        </button>
        <button className="button" onClick={compareAgain}>
          Try again
        </button>
        {isPublished && (
          <button className="button" onClick={() => runCommand('settings')}>
            Registry settings
          </button>
        )}
      </div>
    </Message>
  );
}
