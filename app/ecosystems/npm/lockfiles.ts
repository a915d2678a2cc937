import { bunLock } from './lock-bun';
import { packageLock } from './lock-npm';
import { pnpmLock } from './lock-pnpm';
import { yarnLock } from './lock-yarn';

export const npmLockFormats = [packageLock, bunLock, pnpmLock, yarnLock];
