import { NOTHING } from '../app/model/artifact';
import type { ResultOf } from '../app/model/ipc/call';
import type { MainCalls } from '../app/model/ipc/contract';
import type { Identity } from '../app/model/report';
import { ComparisonWorker } from '../app/worker/client';
import { artifactFor } from './sources';
import { TareError } from '../app/model/errors';

let reading: { stop(): void } | undefined;

/** The second file of a pair may arrive while the first is still being read for its name. */
export function stopIdentifying(): void {
  reading?.stop();
}

/** Reads a chosen file on a thread of its own, as far as its name and version. Rejects one that cannot be read. */
export async function identify(source: { token: string }): Promise<ResultOf<MainCalls['identify']>> {
  stopIdentifying();
  const artifacts = { old: NOTHING, new: artifactFor(source) };
  const worker = new ComparisonWorker();
  const identity = await new Promise<Identity | null>((resolve, reject) => {
    reading = { stop: () => resolve(null) };
    worker.start({ artifacts, ordered: true }, (event) => {
      if (event.type === 'failed') reject(new TareError(event.message));
      else if (event.type === 'sides') resolve(event.sides.new);
    });
  }).finally(() => worker.stop());
  if (!identity?.name || !identity.version) return null;
  const ecosystem = (await import('../app/ecosystems')).ecosystemOf(identity.ecosystem);
  if (!ecosystem?.registry) return null;
  return { ecosystem: ecosystem.id, title: ecosystem.title, name: identity.name, version: identity.version };
}
