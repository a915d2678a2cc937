const TYPESCRIPT_TOKEN = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const PYTHON_TOKEN = /#.*|("""|''')[^]*?(?<!\\)\1|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/g;

function lineFeedsOf(text: string): string {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return '\n'.repeat(count);
}

/**
 * Empties the long comments and docstrings that make up most of a generated API, which cuts its parsing time
 * severalfold. Every line keeps its number, and every deprecation stays.
 */
export function withoutProse(path: string, text: string): string {
  if (/\.pyi?$/.test(path)) {
    return text.replace(PYTHON_TOKEN, (token, quotes?: string) =>
      quotes && !token.includes('.. deprecated::') ? quotes + lineFeedsOf(token) + quotes : token,
    );
  }
  if (!/\.d\.[cm]?ts$/.test(path)) return text;
  const bare = text.replace(TYPESCRIPT_TOKEN, (token) =>
    token.startsWith('/*')
      ? `${lineFeedsOf(token)}${token.includes('@deprecated') ? '/** @deprecated */' : ' '}`
      : token,
  );
  // The grammar knows `global { … }` only after `declare`, which an ambient module leaves out.
  return bare.replace(/^([ \t]+)global\s*\{/gm, '$1declare global {');
}
