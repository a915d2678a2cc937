import {
  CODE,
  COMMENT,
  LITERAL,
  type Language,
  type Roles,
  foreignShebang,
  lineEndAt,
  otherEncoding,
} from '../language';

/** `f -1` is a call and `f - 1` a subtraction, so spacing inside a line is content. So is the line after a backslash. */
function refine(text: string, roles: Roles): null {
  for (const { index, 0: space } of text.matchAll(/(?<=\S)[ \t]+(?=\S)/g)) {
    const end = index + space.length;
    if (roles[index] === CODE && roles[end] !== COMMENT) roles.fill(LITERAL, index, end);
  }
  for (const { index, 0: ending } of text.matchAll(/\\\r?\n/g))
    if (roles[index] === CODE) roles.fill(LITERAL, index, lineEndAt(text, index + ending.length) + 1);
  return null;
}

export const ruby: Language = {
  family: 'ruby',
  paths: /\.(?:rb|rake)$/,
  grammar: 'ruby',
  comments: ['comment'],
  literals: [
    ...'string subshell regex character delimited_symbol string_array symbol_array'.split(' '),
    ...'heredoc_beginning heredoc_body uninterpreted'.split(' '),
  ],
  directives:
    /^#!|^=(?:begin|end)|-\*-|\b(?:(?:en)?coding|frozen[-_]string[-_]literal|warn[-_]\w+|shareable[-_]constant[-_]value|typed|rubocop)\s*[:=]/gim,
  misread: (text) => otherEncoding(text) ?? foreignShebang(text, /ruby/),
  refine,
  breakMatters: () => true,
};
