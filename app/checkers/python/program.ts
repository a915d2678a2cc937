// Where pyright is, and how a process comes to run it.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PROJECT_ROOT } from '../../platform/paths';
import { unpackedPath } from '../process';

/** The packaged app cannot act as Node, which would let it run any script. With this switch it runs pyright alone. */
export const PYRIGHT_SWITCH = '--tare-pyright';

const requireBesideTare = createRequire(join(PROJECT_ROOT, 'package.json'));

export const pyrightFolder = (): string => unpackedPath(dirname(requireBesideTare.resolve('pyright/package.json')));
export const pyrightScript = (): string => join(pyrightFolder(), 'langserver.index.js');

/** Makes this process pyright's language server. */
export function becomePyright(): void {
  // Node would end here. Electron would show a dialog or go on, and leave Tare waiting for an answer.
  for (const event of ['uncaughtException', 'unhandledRejection']) process.on(event, () => process.exit(1));
  requireBesideTare(pyrightScript());
}
