import { type Tokenizer, TokenizationRegistry } from 'monaco-editor/editor/common/languages';
import { monaco } from './monaco';

export type { Tokenizer };

/** The line-by-line tokenizer that the editor itself uses. Null for plain text. */
export function tokenizerFor(grammar: string): Promise<Tokenizer | null> {
  return monaco.languages.getLanguages().some(({ id }) => id === grammar)
    ? TokenizationRegistry.getOrCreate(grammar)
    : Promise.resolve(null);
}
