import { FileWarning } from 'lucide-react';
import { SIDES } from '../../app/model/report';
import { visible } from '../../app/model/wording';
import { runCommand } from '../commands/registry';
import { Message } from '../controls/Message';
import { closeComparison, compare, useComparison } from './store';

export function Failure({ message }: { message: string }) {
  const isPublished = useComparison(({ sources }) => SIDES.some((side) => sources?.[side].kind === 'published'));
  return (
    <Message icon={FileWarning} title="These could not be compared" role="alert">
      <p>{visible(message.replace(/\.?$/, '.'))}</p>
      <div className="actions">
        <button className="button primary" onClick={closeComparison}>
          Choose again
        </button>
        <button className="button" onClick={() => compare(useComparison.getState().sources!)}>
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
