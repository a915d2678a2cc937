import type { Checker } from './checker';

/** By ecosystem. */
export const CHECKERS: Record<string, () => Promise<Checker>> = {
  npm: async () => (await import('./typescript')).typescriptChecker,
  pypi: async () => (await import('./python')).pythonChecker,
  go: async () => (await import('./go')).goChecker,
  maven: async () => (await import('./java')).javaChecker,
};
