// The two sides of a file are read in turn, and most of their classes are the same. Those are described once.
import type { Meaning } from './model';

type Classes = Map<string, { text: string; meaning: Meaning }>;

let previous: Classes = new Map();
let current: Classes = new Map();

export function nextModule(): void {
  previous = current;
  current = new Map();
}

/** `key` and `text` together must hold all that `describe` depends on. */
export function sharedClass(key: string, text: string, describe: () => Meaning): Meaning {
  const known = previous.get(key);
  const meaning = known?.text === text ? known.meaning : describe();
  current.set(key, { text, meaning });
  return meaning;
}
