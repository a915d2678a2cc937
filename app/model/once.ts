/** Computes a stage once for each comparison, entry or pair, and forgets the result with it. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

/** The same for a key such as a name. The results last as long as the function that it returns. */
export function onceEach<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key)!;
}

/** A promise that is kept from outside. Node 20 has no `Promise.withResolvers`. */
export function awaited<Value = void>() {
  let resolve!: (value: Value) => void;
  return { promise: new Promise<Value>((keep) => (resolve = keep)), resolve };
}
