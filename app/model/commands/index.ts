import { foldCommands } from './folds';
import { libraryCommands } from './library';
import { queueCommands } from './queue';
import { reviewCommands } from './review';
import { windowCommands } from './window';

export { type Command, MENUS, keysOf } from './command';

/** Everything that the user can ask for. The menu and the keyboard are both built from this list. */
export const COMMANDS = { ...windowCommands, ...libraryCommands, ...reviewCommands, ...foldCommands, ...queueCommands };

export type CommandId = keyof typeof COMMANDS;
export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];
