import type { Language } from '../language';

/** The compiler replaces these escapes before it looks for comments and strings. */
const ESCAPED_DELIMITER = /\\u+00(?:0[ad]|2[27af]|5c)/i;

export const java: Language = {
  family: 'java',
  paths: /\.java$/,
  grammar: 'java',
  comments: ['line_comment', 'block_comment'],
  literals: ['string_literal', 'character_literal'],
  directives: /NOSONAR|NOPMD|CHECKSTYLE|noinspection|\/\/(?:DEPS|REPOS|JAVA\w*) |\/\/\/usr\//g,
  misread: (text) =>
    ESCAPED_DELIMITER.test(text) ? 'it spells a line break, a quote or a comment sign as a Unicode escape' : null,
  breakMatters: () => false,
};
