/** How to stop each pool that has threads. It stands apart so that a command that starts none loads no library. */
export const openPools = new Set<() => void>();

/** Idle threads would keep a finished command alive for a moment. */
export function stopThreads(): void {
  for (const stop of openPools) stop();
}
