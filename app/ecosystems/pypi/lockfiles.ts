import { pdmLock } from './lock-pdm';
import { pipfileLock } from './lock-pipenv';
import { poetryLock } from './lock-poetry';
import { pylock } from './lock-pylock';
import { requirements } from './lock-requirements';
import { uvLock } from './lock-uv';

export const pypiLockFormats = [uvLock, poetryLock, pdmLock, pylock, pipfileLock, requirements];
