// The environment names the user's registries. A window that no terminal started learns it only after it has opened.
import { surroundings } from '../system/surroundings';

let complete = async () => {};

/** `work` adds to `process.env`. It is called whenever the environment is needed, and rejects while that is unknown. */
export function completeEnvironmentWith(work: () => Promise<void>): void {
  complete = work;
}

/** Await this before reading any tool's configuration. */
export async function knownEnvironment(): Promise<NodeJS.ProcessEnv> {
  await complete();
  return surroundings().env;
}
