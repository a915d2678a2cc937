import type { Language } from '../language';
import { go } from './go';
import { java } from './java';
import { javascript, tsx, typescript } from './javascript';
import { python } from './python';
import { ruby } from './ruby';
import { rust } from './rust';

const LANGUAGES: readonly Language[] = [javascript, typescript, tsx, python, go, rust, java, ruby];

export function languageOf(path: string): Language | null {
  return LANGUAGES.find(({ paths }) => paths.test(path)) ?? null;
}
