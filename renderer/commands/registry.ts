import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { COMMANDS, COMMAND_IDS, type CommandId, keysOf } from '../../app/model/commands';
import { isTypingKey, matchesKey } from '../../app/model/keys';
import { call, isMac, on } from '../bridge';
import { showError } from '../shell/notices';

type Handler = () => unknown;

/** For each command, the handlers of the components on screen. The newest one runs. */
const useHandlers = create<Partial<Record<CommandId, Handler[]>>>(() => ({}));

/** Makes a command available, to its keys, the menu and any button, while the calling component is on screen. */
export function useCommand(id: CommandId, handler: Handler, enabled = true): void {
  const latest = useEffectEvent(handler);
  useEffect(() => {
    if (!enabled) return undefined;
    const own = () => latest();
    useHandlers.setState((all) => ({ [id]: [...(all[id] ?? []), own] }));
    return () => useHandlers.setState((all) => ({ [id]: all[id]!.filter((other) => other !== own) }));
  }, [id, enabled]);
}

export function useIsEnabled(id: CommandId): boolean {
  return useHandlers((all) => Boolean(all[id]?.length));
}

export function enabledCommands(): CommandId[] {
  return COMMAND_IDS.filter((id) => useHandlers.getState()[id]?.length);
}

export function runCommand(id: CommandId): void {
  Promise.try(() => useHandlers.getState()[id]?.at(-1)?.()).catch(showError);
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.isComposing || target.closest('[role=dialog], [role=alertdialog], [role=menu]')) return;
  // Monaco's own input is read-only, so plain keys are free there.
  const isTyping = target.matches('input:not([type=checkbox], [type=radio]), select, textarea:not(.inputarea)');
  const pressed = (key: string) => !(isTyping && isTypingKey(key, isMac())) && matchesKey(key, event, isMac());
  const id = enabledCommands().find((candidate) => keysOf(COMMANDS[candidate], isMac()).some(pressed));
  if (!id) return;
  event.preventDefault();
  event.stopPropagation();
  // A key that is held down may move on and on, but decides only once.
  if (!event.repeat || COMMANDS[id].menu === 'Go') runCommand(id);
}

const MOUSE_BUTTONS: Partial<Record<number, CommandId>> = { 3: 'back', 4: 'forward' };

function onMouseUp(event: MouseEvent): void {
  const id = MOUSE_BUTTONS[event.button];
  if (!id) return;
  event.preventDefault();
  if (!document.querySelector('[role=dialog]')) runCommand(id);
}

export function listenForCommands(): void {
  on('command', runCommand);
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('mouseup', onMouseUp, { capture: true });
  let timer = 0;
  useHandlers.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => void call('enableCommands', enabledCommands()));
  });
}
