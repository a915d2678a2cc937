import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';
import { unlessAborted } from './unless-aborted';

interface Notice {
  kind: 'error' | 'info' | 'waiting';
  message: string;
  action?: { label: string; run(): void };
}

/** The one notice on screen. An error stays until it is dismissed or replaced. */
export const useNotice = create<{ notice: Notice | null }>(() => ({ notice: null }));

export function showNotice(notice: Notice | null): void {
  useNotice.setState({ notice });
}

export function showError(error: unknown): void {
  showNotice({ kind: 'error', message: causeOf(error) });
}

/** Says what is awaited until it comes. Once `signal` aborts, the notice goes and the answer is dropped. */
export function whileShowing<Value>(message: string, answer: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const notice: Notice = { kind: 'waiting', message };
  const withdraw = () => useNotice.getState().notice === notice && showNotice(null);
  showNotice(notice);
  signal.addEventListener('abort', withdraw);
  return unlessAborted(answer.finally(withdraw), signal);
}
