/** `drop` is apart from `call` because its argument holds paths, which only the preload script may supply. */
export const CHANNELS = { call: 'tare:call', drop: 'tare:drop', event: 'tare:event' } as const;
