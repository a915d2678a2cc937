import type { ArgumentOf, ResultOf } from '../app/model/ipc/call';
import type { Bridge, Events, MainCalls, Queries } from '../app/model/ipc/contract';
import { valueOf } from '../app/model/ipc/outcome';
import type { Source } from '../app/model/source';

type Calls = MainCalls & Queries;

const bridge = () => (globalThis as unknown as { tare: Bridge }).tare;
const listeners = new Set<{ name: string; listener: (payload: never) => void }>();

export function listenToMain(): void {
  bridge().listen((name, payload) => {
    for (const entry of listeners) if (entry.name === name) entry.listener(payload as never);
  });
}

export const isMac = () => bridge().isMac;

/** Rejects with a message that is fit to show. */
export async function call<Name extends keyof Calls>(
  name: Name,
  argument: ArgumentOf<Calls[Name]>,
): Promise<ResultOf<Calls[Name]>> {
  return valueOf(await bridge().call(name, argument)) as ResultOf<Calls[Name]>;
}

export async function admitDropped(files: File[]): Promise<Source[]> {
  return valueOf(await bridge().drop(files));
}

/** Returns a function that stops listening. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const entry = { name, listener };
  listeners.add(entry);
  return () => void listeners.delete(entry);
}
