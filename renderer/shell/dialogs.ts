import { create } from 'zustand';
import type { Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';

export type OpenDialog = { kind: 'settings' } | { kind: 'link'; sources: Sides<Source> };

export const useDialog = create<{ dialog: OpenDialog | null }>(() => ({ dialog: null }));

/** The command palette, or the list of shortcuts. */
export const usePalette = create<{ open: 'commands' | 'shortcuts' | null }>(() => ({ open: null }));

/** These outlast a screen, and would hide the next one. */
export function closeDialogs(): void {
  showDialog(null);
  usePalette.setState({ open: null });
}

export function showDialog(dialog: OpenDialog | null): void {
  useDialog.setState({ dialog });
}
