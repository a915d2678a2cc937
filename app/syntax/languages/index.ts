import type { Language } from '../language';
import { javascript, tsx, typescript } from './javascript';
import { python } from './python';

const LANGUAGES: readonly Language[] = [javascript, typescript, tsx, python];

export function languageOf(path: string): Language | null {
  return LANGUAGES.find(({ paths }) => paths.test(path)) ?? null;
}
