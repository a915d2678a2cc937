import { useEffect, useState } from 'react';
import type { ExcerptLine } from '../../app/model/excerpt';
import { grammarFor } from '../../app/model/grammars';
import { colourOf } from '../monaco/token-colours';
import type { Tokenizer } from '../monaco/tokenizer';

/** Returns a function that says where each colour starts in a line. An excerpt has no lines above, so each stands alone. */
export function useExcerptColours(path: string): (line: ExcerptLine) => [offset: number, colour: string][] {
  const grammar = grammarFor(path);
  const [loaded, setLoaded] = useState<{ grammar: string; tokenizer: Tokenizer | null }>();
  useEffect(() => {
    if (grammar === 'plaintext') return;
    void import('../monaco/tokenizer').then(async ({ tokenizerFor }) =>
      setLoaded({ grammar, tokenizer: await tokenizerFor(grammar) }),
    );
  }, [grammar]);
  const tokenizer = loaded?.grammar === grammar && loaded.tokenizer;
  return ({ text, label }) => {
    if (label?.fold === 'comments' || /^\s*\*(?:[ /]|$)/.test(text)) return [[0, 'comment']];
    const tokens = tokenizer ? tokenizer.tokenize(text, true, tokenizer.getInitialState()).tokens : [];
    return tokens.map(({ offset, type }) => [offset, colourOf(type)]);
  };
}
