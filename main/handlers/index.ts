import type { Answers } from '../../app/model/ipc/call';
import type { MainCalls } from '../../app/model/ipc/contract';
import { comparisonHandlers } from './comparison';
import { libraryHandlers } from './library';
import { projectHandlers } from './project';
import { queueHandlers } from './queue';
import { repositoryHandlers } from './repository';
import { reviewHandlers } from './review';
import { timelineHandlers } from './timeline';
import { windowHandlers } from './window';

export const handlers: Answers<MainCalls> = {
  ...windowHandlers,
  ...comparisonHandlers,
  ...libraryHandlers,
  ...reviewHandlers,
  ...queueHandlers,
  ...projectHandlers,
  ...timelineHandlers,
  ...repositoryHandlers,
};
