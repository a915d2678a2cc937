import { create } from 'zustand';
import type { Settings } from '../../app/model/settings';
import { call } from '../bridge';
import { showError } from '../shell/notices';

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
