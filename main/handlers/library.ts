import type { Answers } from '../../app/model/ipc/call';
import type { libraryCalls } from '../../app/model/ipc/library';

export const libraryHandlers: Answers<typeof libraryCalls> = {};
