import './palette.css';
import { COMMANDS, type Command, MENUS, keysOf } from '../../app/model/commands';
import { ModalDialog } from '../controls/ModalDialog';
import { Keys } from './Keys';
import { isMac } from '../bridge';

const WITH_KEYS = Object.values<Command>(COMMANDS).filter(({ keys }) => keys.length > 0);

const GROUPS = [
  ...MENUS.map((menu) => ({ title: menu, rows: WITH_KEYS.filter((command) => command.menu === menu) })),
  {
    title: 'On the All changes page',
    rows: [
      { label: 'Previous or Next Line', keys: ['Up', 'Down'] },
      { label: 'Expand, Edit or Open', keys: ['Enter'] },
      { label: 'Slide Long Lines', keys: ['Left', 'Right'] },
      { label: 'Top or Bottom', keys: ['Home', 'End'] },
    ],
  },
].filter(({ rows }) => rows.length > 0);

export function ShortcutDialog({ onClose }: { onClose(): void }) {
  return (
    <ModalDialog label="Keyboard shortcuts" className="shortcuts" onClose={onClose}>
      <div className="actions">
        <h2 className="spacer">Keyboard shortcuts</h2>
        <button className="button" onClick={onClose}>
          Close
        </button>
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls. */}
      <div className="shortcut-scroll" role="region" aria-label="Shortcuts" tabIndex={0}>
        <div className="shortcut-groups">
          {GROUPS.map(({ title, rows }) => (
            <section key={title}>
              <h3>{title}</h3>
              <dl>
                {rows.map((row) => (
                  <div key={row.label}>
                    <dt>{row.label.replace('…', '')}</dt>
                    <dd>
                      <Keys keys={keysOf(row, isMac()).slice(0, 2)} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </ModalDialog>
  );
}
