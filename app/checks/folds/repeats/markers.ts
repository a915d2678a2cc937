// Tokens that stand for a part of a rule. A file with a NUL is not folded, so no text gives one of these.

/** Followed by the pattern of each item, as JSON. */
export const LIST = '\0list ';
/** Followed by the callee, and its opening bracket, whose arguments in the old file are meant. */
export const COPIED = '\0copied ';
export const ANY_NAME = '\0name';

export const isMarker = (token: string) => token.startsWith('\0');
