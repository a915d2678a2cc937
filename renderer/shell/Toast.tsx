import { CircleAlert, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { visible } from '../../app/model/wording';
import { showNotice, useNotice } from './notices';

const INFO_MS = 8000;
const dismiss = () => showNotice(null);

export function Toast() {
  const { notice } = useNotice();
  const toast = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const dismissIfLeft = () => toast.current?.matches(':hover, :focus-within') || dismiss();
    const timer = notice?.kind === 'info' ? setInterval(dismissIfLeft, INFO_MS) : undefined;
    return () => clearInterval(timer);
  }, [notice]);
  if (!notice) return null;

  const { kind, message, action } = notice;
  return (
    <div ref={toast} className="toast" role={kind === 'error' ? 'alert' : 'status'}>
      {kind === 'error' && <CircleAlert aria-hidden />}
      {kind === 'waiting' && <progress aria-label="Waiting" />}
      <p className="selectable">{visible(message)}</p>
      {action && (
        <button
          className="button"
          onClick={() => {
            dismiss();
            action.run();
          }}
        >
          {action.label}
        </button>
      )}
      <button className="button quiet icon" aria-label="Dismiss" onClick={dismiss}>
        <X aria-hidden />
      </button>
    </div>
  );
}
