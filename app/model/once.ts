/** Computes a stage once for each comparison, entry or pair, and forgets the result with it. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

/** A promise that is kept from outside. Node 20 has no `Promise.withResolvers`. */
export function awaited<Value = void>() {
  let resolve!: (value: Value) => void;
  return { promise: new Promise<Value>((keep) => (resolve = keep)), resolve };
}
