import type { Command } from './command';

export const foldCommands = {} as const satisfies Record<string, Command>;
