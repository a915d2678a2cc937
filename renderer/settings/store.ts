import { create } from 'zustand';
import type { Settings } from '../../app/model/settings';
import { call } from '../bridge';
import { showError, showNotice } from '../shell/notices';

/** Filled before the first render. */
export const useSettings = create(() => ({}) as Settings);

export function changeSettings(changes: Partial<Settings>): void {
  useSettings.setState(changes);
  call('saveSettings', changes).catch(showError);
}

type Switch = { [Key in keyof Settings]: Settings[Key] extends boolean ? Key : never }[keyof Settings];

export function toggleSetting(key: Switch): void {
  changeSettings({ [key]: !useSettings.getState()[key] });
}

export function toggleOffline(): void {
  toggleSetting('offline');
  const { offline } = useSettings.getState();
  showNotice({ kind: 'info', message: offline ? 'Tare now works offline, from its cache.' : 'Tare is online again.' });
}
