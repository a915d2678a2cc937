import type { Answers } from '../../app/model/ipc/call';
import type { reviewCalls } from '../../app/model/ipc/review';

export const reviewHandlers: Answers<typeof reviewCalls> = {};
