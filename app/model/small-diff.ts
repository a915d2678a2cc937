/** A line of a diff that stands in a row of the Overview, such as one member of a type. */
export interface SmallDiffLine {
  /** A line without a sign says what holds the changed ones. */
  sign: '+' | '-' | ' ';
  text: string;
  /** The columns of its words that changed. */
  words?: [start: number, end: number][];
}

export interface SmallDiff {
  lines: SmallDiffLine[];
  /** How many changed lines are left out. */
  more: number;
}

/** A change that takes more characters to say in words is shown as a diff. */
export const MAX_CHANGE_IN_WORDS = 80;
