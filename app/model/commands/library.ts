import type { Command } from './command';

export const libraryCommands = {} as const satisfies Record<string, Command>;
