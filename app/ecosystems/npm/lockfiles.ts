import { bunLock } from './lock-bun';
import { packageLock } from './lock-npm';
import { pnpmLock } from './lock-pnpm';
import { yarnLock } from './lock-yarn';
import { withPatchPackage } from './patch-package';

export const npmLockFormats = [packageLock, bunLock, pnpmLock, yarnLock].map(withPatchPackage);
