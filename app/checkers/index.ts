import type { Checker } from './checker';

/** By ecosystem. */
export const CHECKERS: Record<string, () => Promise<Checker>> = {
  npm: async () => (await import('./typescript')).typescriptChecker,
};
