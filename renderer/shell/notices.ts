import { create } from 'zustand';
import { causeOf } from '../../app/model/errors';

interface Notice {
  kind: 'error' | 'info';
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
