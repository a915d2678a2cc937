// Some work must not be cut short by the end of its thread. It passes a gate, which is closed before the thread is ended.
import { workerData } from 'node:worker_threads';

const [CLOSED, INSIDE] = [0, 1];
/** What is still inside by then is long past its first steps, or has died there. */
const PATIENCE_MS = 250;

export interface ThreadGate {
  /** For each thread that is to pass this gate. */
  workerData: { gates: Int32Array[] };
  /** Once this returns, those threads may be ended. */
  close(): void;
}

/** A thread ends with the one that started it, so it passes that one's gates too. */
const gates: Int32Array[] = workerData?.gates ?? [];

const open = new Set<ThreadGate>();
const closeAll = () => open.forEach((gate) => gate.close());

export function openGate(): ThreadGate {
  const cells = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const gate: ThreadGate = {
    workerData: { gates: [...gates, cells] },
    close() {
      if (!open.delete(gate)) return;
      if (open.size === 0) process.off('exit', closeAll);
      Atomics.store(cells, CLOSED, 1);
      for (let waited = 0; waited < PATIENCE_MS && Atomics.load(cells, INSIDE) > 0; waited++)
        Atomics.wait(cells, CLOSED, 1, 1);
    },
  };
  if (open.add(gate).size === 1) process.on('exit', closeAll);
  return gate;
}

/** Runs `work`, unless this thread is about to be ended. Then it waits for that. */
export function throughGates<Result>(work: () => Result): Result {
  for (const cells of gates) Atomics.add(cells, INSIDE, 1);
  const closed = gates.find((cells) => Atomics.load(cells, CLOSED) === 1);
  try {
    if (!closed) return work();
  } finally {
    for (const cells of gates) Atomics.sub(cells, INSIDE, 1);
  }
  for (;;) Atomics.wait(closed, CLOSED, 1);
}
