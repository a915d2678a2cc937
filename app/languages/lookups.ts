// Guards and orders the lookups of an API, which can lead back to themselves.

export function lazily<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/** Computes once for each key. A lookup that leads back to itself gets `fallback`. */
export function acyclic<T, Key = void>(
  fallback: T,
  compute: (key: Key) => T | Promise<T>,
): (key: Key) => T | Promise<T> {
  let known: Map<Key, T> | undefined;
  async function first(key: Key): Promise<T> {
    known!.set(key, fallback);
    // Gives the stack back, since a chain of lookups can be as long as the package has files.
    await Promise.resolve();
    const value = await compute(key);
    known!.set(key, value);
    return value;
  }
  return (key) => ((known ??= new Map()).has(key) ? known.get(key)! : first(key));
}

export async function inTurn<Item, T>(items: Iterable<Item>, compute: (item: Item) => T | Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const item of items) results.push(await compute(item));
  return results;
}

export async function firstOf<Item, T>(
  items: Iterable<Item>,
  compute: (item: Item) => T | Promise<T>,
): Promise<NonNullable<T> | undefined> {
  for (const item of items) {
    const result = await compute(item);
    if (result) return result;
  }
  return undefined;
}

/** `start` and all that it leads to, each once, depth first. */
export async function reachedFrom<Item>(start: Item, next: (item: Item) => Promise<Item[]>): Promise<Item[]> {
  const reached = new Set<Item>();
  const pending = [start];
  for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
    if (reached.has(item)) continue;
    reached.add(item);
    for (const each of (await next(item)).toReversed()) pending.push(each);
  }
  return [...reached];
}
