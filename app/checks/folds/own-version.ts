import type { Comparison } from '../../core/comparison';
import { oncePer } from '../../model/once';
import type { FoldInput } from './input';

/** A manifest may call anything its version, code included. */
const PLAIN_VERSION = /^\d+\.\d[\w.+-]{0,60}$/;

const replacementFor = oncePer((comparison: Comparison) => {
  const [from, to] = [comparison.old.identity.version, comparison.new.identity.version];
  const isPlain = (version: string | null): version is string => version !== null && PLAIN_VERSION.test(version);
  if (!isPlain(from) || !isPlain(to) || from === to) return null;
  return {
    pattern: new RegExp(`(?<!\\d\\.?)${from.replace(/[.+]/g, '\\$&')}(?!\\.?\\d)`, 'g'),
    to,
    isShort: !/\..*\./.test(from),
  };
});

export const ownVersion = {
  kind: 'version',
  apply(text: string, { comparison, language }: FoldInput): string {
    const replacement = replacementFor(comparison);
    // Outside a string, 1.5 is as likely to be a number.
    if (!replacement || (replacement.isShort && !language && !/version/i.test(text))) return text;
    return text.replace(replacement.pattern, replacement.to);
  },
} as const;
