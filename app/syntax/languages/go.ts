import { LITERAL, type Language, type Roles, keepComments } from '../language';

/** In a file that imports "C", comments are C code that gets compiled. */
function refine(text: string, roles: Roles): null {
  const imports = text.matchAll(/["`](?:C|\\x43|\\103|\\u0043|\\U00000043)["`]/g);
  if ([...imports].some(({ index }) => roles[index] === LITERAL)) keepComments(roles, 0, text.length);
  return null;
}

export const go: Language = {
  family: 'go',
  paths: /\.go$/,
  grammar: 'go',
  comments: ['comment'],
  literals: ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'],
  directives: /\/\/[a-z\d]+:[a-z\d]|\/\/(?:line|export|extern|sys|nolint)|\/\*line |\/\/\s*\+\w|Deprecated:/g,
  refine,
  // The language puts a semicolon at the end of each line that could end a statement.
  breakMatters: (before) => !/^(?:[{([,;.:]|[-+*/%&|^<>=!:]=?|&&|\|\||<<|>>)$/.test(before),
};
