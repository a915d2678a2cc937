import type { Reading } from '../language';
import { readByGrammar } from '../tree-sitter';
import { outlineOfJava } from './outline';
import { javaSketches } from './sketch';

export const readJava = (text: string): Promise<Reading> =>
  readByGrammar(text, {
    grammar: 'java',
    outline: outlineOfJava,
    sketches: javaSketches,
    comments: ['line_comment', 'block_comment'],
    literals: ['string_literal', 'character_literal'],
    definitions: {
      class_declaration: 'class',
      interface_declaration: 'class',
      enum_declaration: 'class',
      record_declaration: 'class',
      annotation_type_declaration: 'class',
      method_declaration: 'method',
      constructor_declaration: 'method',
      field_declaration: 'constant',
      constant_declaration: 'constant',
    },
    nameOf: (node) => node.childForFieldName('declarator')?.childForFieldName('name')?.text,
  });
