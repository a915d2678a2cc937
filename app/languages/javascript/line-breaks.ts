const words = (list: string) => new Set(list.split(' '));

/** After these a statement cannot end. */
const CONTINUES = words(
  '{ ( [ , ; . ?. : ? = => + - * / % & | ^ ~ < <= == === != !== && || ?? += -= *= /= ||= &&= ??=',
);
/** With these a statement cannot begin. */
const CONTINUED = words('} ) ] , ; . ?. : ? = + - / % & | ^ == === != !== && || ??');
/** A line break after these ends the statement whatever follows. */
const RESTRICTED = words('return throw break continue yield debugger');

export function breakMatters(before: string, after: string): boolean {
  if (RESTRICTED.has(before)) return true;
  if (CONTINUES.has(before) || CONTINUED.has(after)) return false;
  // Both sides parse, so a break that only stood in for a semicolon here cannot have been removed.
  return !(/^(?:[)}]|else)$/.test(before) && /^(?!(?:as|satisfies|extends|is)$)[\w${]/.test(after));
}
