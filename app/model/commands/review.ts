import type { Command } from './command';

export const reviewCommands = {} as const satisfies Record<string, Command>;
