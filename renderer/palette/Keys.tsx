import { keyLabel } from '../../app/model/keys';
import { isMac } from '../bridge';

export function Keys({ keys }: { keys: readonly string[] }) {
  return (
    <span className="keys">
      {keys.map((key) => (
        <kbd key={key}>{keyLabel(key, isMac())}</kbd>
      ))}
    </span>
  );
}
