import { useId } from 'react';
import { KNOWN_EDITORS, commandText, splitCommand } from '../../app/model/editor';
import { call } from '../bridge';
import { showError } from '../shell/notices';
import { useSettings } from './store';

export function EditorSettings() {
  const known = useId();
  const saved = useSettings(({ editor }) => commandText(editor));
  function save(field: HTMLInputElement): void {
    const command = splitCommand(field.value);
    if (commandText(command) === saved || field.readOnly) return;
    // The question about the command takes the focus, which would ask again.
    field.readOnly = true;
    call('saveEditor', command)
      .then((editor) => {
        useSettings.setState({ editor });
        field.value = commandText(editor);
      }, showError)
      .finally(() => (field.readOnly = false));
  }
  return (
    <section aria-label="Editor">
      <h3>Editor</h3>
      <label>
        Command
        <input
          className="field spacer"
          list={known}
          spellCheck={false}
          placeholder="Pick one, or type your own"
          defaultValue={saved}
          onBlur={(event) => save(event.target)}
          onKeyDown={(event) => ['Enter', 'Escape'].includes(event.key) && save(event.currentTarget)}
        />
      </label>
      <datalist id={known}>
        {Object.entries(KNOWN_EDITORS).map(([name, command]) => (
          <option key={name} value={command}>
            {name}
          </option>
        ))}
      </datalist>
      <p className="muted">
        It opens a line of your own project. Tare fills in {'{file}'} and {'{line}'}, and uses no shell.
      </p>
    </section>
  );
}
