/** The tree-sitter grammars that ship. */
export const GRAMMARS = ['go', 'rust', 'java', 'ruby'] as const;
export type Grammar = (typeof GRAMMARS)[number];
