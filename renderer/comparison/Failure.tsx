import { FileWarning } from 'lucide-react';
import { visible } from '../../app/model/wording';
import { Message } from '../controls/Message';
import { closeComparison, compare, useComparison } from './store';

export function Failure({ message }: { message: string }) {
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
      </div>
    </Message>
  );
}
