import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import { COMMANDS, COMMAND_IDS, type CommandId, keysOf } from '../../app/model/commands';
import { isTypingKey, matchesKey } from '../../app/model/keys';
import { call, isMac, on } from '../bridge';
import { showError } from '../shell/notices';
import { awaitField, holdKey, isField, listenForFields } from './typing';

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

/** The user goes on to type after each of these. */
const OPEN_A_FIELD = new Set<CommandId>([
  'find',
  'search',
  'filter',
  'goToFile',
  'palette',
  'writeNote',
  'findPackage',
]);

export function runCommand(id: CommandId): void {
  if (OPEN_A_FIELD.has(id)) awaitField();
  Promise.try(() => useHandlers.getState()[id]?.at(-1)?.()).catch(showError);
}

const isInDialog = (target: Element) => target.closest('[role=dialog], [role=alertdialog], [role=menu]') !== null;

function takeKey(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Select All belongs to the view, wherever the focus is but in a field. Returns a function that ends this. */
export function onSelectAll(select: () => void): () => void {
  const stop = new AbortController();
  const listener = (event: Event) => {
    const focused = document.activeElement!;
    // The menu's item starts a selection of the whole body.
    const isAsked =
      event instanceof KeyboardEvent ? matchesKey('CmdOrCtrl+A', event, isMac()) : event.target === document.body;
    if (!isAsked || isField(focused) || isInDialog(focused)) return;
    takeKey(event);
    select();
  };
  for (const type of ['keydown', 'selectstart'])
    addEventListener(type, listener, { capture: true, signal: stop.signal });
  return () => stop.abort();
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (holdKey(event)) return takeKey(event);
  if (event.isComposing || isInDialog(target)) return;
  const isTyping = isField(target);
  const pressed = (key: string) => !(isTyping && isTypingKey(key, isMac())) && matchesKey(key, event, isMac());
  const id = enabledCommands().find((candidate) => keysOf(COMMANDS[candidate], isMac()).some(pressed));
  if (!id) return;
  takeKey(event);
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
  listenForFields();
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('mouseup', onMouseUp, { capture: true });
  let timer = 0;
  useHandlers.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => void call('enableCommands', enabledCommands()));
  });
}
