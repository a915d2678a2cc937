import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Artifact } from '../model/artifact';

export const localArtifact = (text: string): Artifact => ({ path: resolve(text), label: text });

/** An existing path always wins. A prefix has two letters or more, unlike a Windows drive. */
export const isLocal = (text: string, cwd = '.') =>
  existsSync(resolve(cwd, text)) || !/^(?:[a-z]{2,}:|@[^/]+$)/i.test(text);
