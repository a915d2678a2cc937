import { type Language, type Roles, keepComments } from '../language';

/** The examples in documentation are compiled and run as tests. */
function refine(text: string, roles: Roles): null {
  let opening: number | null = null;
  for (const { index, 0: fence } of text.matchAll(/^[ \t]*(?:\/\/[/!]|\*)?[ \t]*(?:```|~~~).*/gm)) {
    if (opening !== null) keepComments(roles, opening, index + fence.length);
    opening = opening === null ? index : null;
  }
  if (opening !== null) keepComments(roles, opening, text.length);
  return null;
}

export const rust: Language = {
  family: 'rust',
  paths: /\.rs$/,
  grammar: 'rust',
  comments: ['line_comment', 'block_comment'],
  literals: ['string_literal', 'raw_string_literal', 'char_literal', 'shebang'],
  directives: /SAFETY:|# Safety|cbindgen:/g,
  refine,
  breakMatters: () => false,
};
