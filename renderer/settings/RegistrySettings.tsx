import { useState } from 'react';
import { causeOf } from '../../app/model/errors';
import type { RegistryInUse } from '../../app/model/library';
import { visible } from '../../app/model/wording';
import { call } from '../bridge';
import { useSettings } from './store';

export function RegistrySettings({ registry, onChange }: { registry: RegistryInUse; onChange(): void }) {
  const { ecosystem, title, indexes } = registry;
  const saved = useSettings((settings) => settings.registries[ecosystem] ?? '');
  const [typed, setTyped] = useState(saved);
  const [refusal, setRefusal] = useState<string | null>(null);
  const problem = refusal ?? registry.problem;

  async function save(address: string): Promise<void> {
    try {
      const registries = await call('overrideRegistry', { ecosystem, address });
      useSettings.setState({ registries });
      setTyped(registries[ecosystem] ?? '');
      setRefusal(null);
      onChange();
    } catch (error) {
      setRefusal(causeOf(error));
    }
  }

  return (
    <section aria-label={`${title} registry`}>
      <h3>{title}</h3>
      <ul className="selectable">
        {indexes.map(({ address, reason, only, hasCredentials }, index) => (
          <li key={index}>
            <code>{visible(address)}</code> {only && <span className="chip">only {visible(only)}</span>}{' '}
            {hasCredentials && <span className="chip">with credentials</span>}
            <p className="muted">From {visible(reason)}</p>
          </li>
        ))}
      </ul>
      {problem && (
        <p className="problem" role="alert">
          {visible(problem.replace(/^the/, 'The'))}.
        </p>
      )}
      <form className="setting-row" action={() => save(typed)}>
        <input
          className="field spacer"
          aria-label={`Address to use for ${title}`}
          placeholder="Another address to use in Tare"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button className="button" disabled={typed === saved}>
          Use
        </button>
        {saved !== '' && (
          <button className="button" type="button" onClick={() => save('')}>
            Reset
          </button>
        )}
      </form>
    </section>
  );
}
