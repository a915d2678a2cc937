import './settings.css';
import { X } from 'lucide-react';
import { formatBytes, visible } from '../../app/model/wording';
import { call } from '../bridge';
import { ModalDialog } from '../controls/ModalDialog';
import { showError } from '../shell/notices';
import { useCall } from '../shell/use-call';
import { EditorSettings } from './EditorSettings';
import { AdvisorySettings, NotesSettings } from './PurposeSettings';
import { RegistrySettings } from './RegistrySettings';
import { changeSettings, toggleSetting, useSettings } from './store';
import { withdrawUndo } from '../home/deletions';

function CacheSettings() {
  const limit = useSettings((settings) => settings.cacheLimitMegabytes);
  const { value: usage, error, reload } = useCall('cacheUsage', undefined);
  const saveLimit = (field: HTMLInputElement) => {
    if (field.reportValidity() && field.valueAsNumber !== limit)
      changeSettings({ cacheLimitMegabytes: field.valueAsNumber });
    reload();
  };
  return (
    <section aria-label="Cache">
      <h3>Cache</h3>
      {error && <p className="problem">{visible(error)}</p>}
      {usage && (
        <p className="selectable">
          {formatBytes(usage.bytes)} in use, of which the history needs {formatBytes(usage.pinnedBytes)}.{' '}
          <span className="muted">Neither the limit nor Clear touches that part. The cache is in {usage.folder}.</span>
        </p>
      )}
      <div className="setting-row">
        <label>
          Limit
          <input
            className="field"
            type="number"
            min={0}
            step="any"
            required
            defaultValue={limit}
            onBlur={(event) => saveLimit(event.target)}
            onKeyDown={(event) => ['Enter', 'Escape'].includes(event.key) && saveLimit(event.currentTarget)}
          />
          MB
        </label>
        <span className="spacer" />
        <button
          className="button"
          onClick={() => call('clearCache', undefined).then(withdrawUndo).then(reload, showError)}
        >
          Clear cache
        </button>
      </div>
    </section>
  );
}

export function SettingsScreen({ onClose }: { onClose(): void }) {
  const offline = useSettings((settings) => settings.offline);
  const { value: registries, reload } = useCall('registriesInUse', undefined);
  return (
    <ModalDialog label="Settings" className="settings" onClose={onClose}>
      <header className="setting-row">
        <h2 className="spacer">Settings</h2>
        <button className="button quiet icon" aria-label="Close" onClick={onClose}>
          <X aria-hidden />
        </button>
      </header>
      <label>
        <input type="checkbox" checked={offline} onChange={() => toggleSetting('offline')} />
        Work offline <span className="muted">Make no request, and offer only what is in the cache.</span>
      </label>
      <AdvisorySettings />
      <NotesSettings />
      {registries?.map((registry) => (
        <RegistrySettings key={registry.ecosystem} registry={registry} onChange={reload} />
      ))}
      <EditorSettings />
      <CacheSettings />
    </ModalDialog>
  );
}
