import { create } from 'zustand';
import type { Sides } from '../../app/model/report';
import type { Source } from '../../app/model/source';

export type OpenDialog = { kind: 'settings' } | { kind: 'link'; sources: Sides<Source> };

export const useDialog = create<{ dialog: OpenDialog | null }>(() => ({ dialog: null }));

export function showDialog(dialog: OpenDialog | null): void {
  useDialog.setState({ dialog });
}
