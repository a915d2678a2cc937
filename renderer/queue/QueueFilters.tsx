import { useRef } from 'react';
import { useCommand } from '../commands/registry';
import type { QueueFilter } from './filter';
import { focusQueueList } from './steps';
import { changeFilter, useQueue } from './store';

type Choices = { [Key in Exclude<keyof QueueFilter, 'text'>]: [label: string, Record<QueueFilter[Key], string>] };

const CHOICES: Choices = {
  scope: ['Scope', { '': 'Any scope', production: 'Production', development: 'Development', unknown: 'Unknown' }],
  sign: [
    'Show',
    {
      '': 'Any row',
      any: 'With findings',
      high: 'High findings',
      none: 'No findings',
      broken: 'Broken uses',
      breaking: 'Breaking changes',
      major: 'Major versions',
      failed: 'Failed',
    },
  ],
};

function onKeyDown(event: React.KeyboardEvent): void {
  if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
  event.preventDefault();
  if (event.key === 'Escape') changeFilter({ text: '' });
  focusQueueList();
}

export function QueueFilters() {
  const filter = useQueue((state) => state.filter);
  const field = useRef<HTMLInputElement>(null);
  useCommand('filter', () => field.current?.select());
  return (
    <search className="bar queue-filters">
      <input
        ref={field}
        className="field spacer"
        type="search"
        placeholder="Filter by name or finding"
        aria-label="Filter upgrades"
        value={filter.text}
        onChange={({ target }) => changeFilter({ text: target.value })}
        onKeyDown={onKeyDown}
      />
      {Object.entries(CHOICES).map(([key, [label, names]]) => {
        const value = filter[key as keyof Choices];
        return (
          <select
            key={key}
            className={value ? 'field chosen' : 'field'}
            aria-label={label}
            value={value}
            onChange={({ target }) => changeFilter({ [key]: target.value })}
          >
            {Object.entries(names).map(([choice, name]) => (
              <option key={choice} value={choice}>
                {name}
              </option>
            ))}
          </select>
        );
      })}
    </search>
  );
}
