// Kinds of flaw whose fixes look alike.
import type { Sides } from '../../model/report';

interface Flaw {
  /** The words by which an advisory tells the kind. */
  said: RegExp;
  /** What a fix of it holds. */
  shown: RegExp;
  /** The old side has it too, and the fix alters it. Otherwise the fix brings it. */
  isAltered?: boolean;
  does: string;
}

export const FLAWS: Flaw[] = [
  {
    said: /ReDoS|regular expression|\bregexp?\b|backtracking/i,
    shown: /\(\?[:=!<P]|\\[sSwWdb][*+{]|[\]).][*+]\??[^\s\w]|\]\{\d|\][*+]/,
    isAltered: true,
    does: 'changes a regular expression',
  },
  {
    said: /prototype.(?:pollution|chain)/i,
    shown: /__proto__|['"]constructor['"]|hasOwn|Object\.create\(null/,
    does: 'guards a prototype',
  },
  {
    said: /(?:path|directory) traversal|zip.?slip|symlink/i,
    shown:
      /['"]\.\.[/\\]{0,2}['"]|(?:real|abs|norm|common)path|is_?abs|filepath\.(?:Clean|Rel)|symlink|SecureJoin|relative_to/i,
    does: 'checks a path',
  },
  { said: /\bXSS\b|cross.site.scripting|injection/i, shown: /escape|saniti[sz]e|\bquote\(/i, does: 'escapes a text' },
  { said: /timing/i, shown: /compare_digest|ConstantTime|timingSafe|constant_time/, does: 'compares in constant time' },
  {
    said: /open.redirect/i,
    shown: /['"`]\/\/?['"`]|urlparse|urlsplit|url\.Parse|netloc|\\\\['"`]/,
    does: 'checks an address',
  },
  {
    said: /(?:leak|expos|strip|sen[dt]).{0,80}(?:authorization|cookie)|(?:authorization|cookie).{0,80}(?:leak|redirect)/i,
    shown: /['"`](?:proxy-)?(?:authorization|cookie)['"`]/i,
    does: 'handles a header with credentials',
  },
  {
    said: /exhaust|unbounded|unlimited|without (?:a )?limit|stack overflow|recursion|\bbomb\b|out.of.memory|memory (?:consumption|allocation)|excessive/i,
    shown:
      /\b_?(?:max|MAX|Max)\w{0,40}?(?:[Ss]ize|SIZE|[Dd]epth|DEPTH|[Ll]en|LEN|[Bb]ytes|[Cc]ount|[Pp]arts)|LimitReader|Recursion|too (?:large|long|many|deep)/,
    does: 'sets a limit',
  },
];

export function looksLikeFix({ shown, isAltered }: Flaw, code: Sides<string>): boolean {
  const linesIn = (text: string) => text.split('\n').filter((line) => shown.test(line));
  const [before, after] = [linesIn(code.old), linesIn(code.new)];
  return isAltered ? before.some((line) => !after.includes(line)) : after.length > before.length;
}

export const SPEAKS_OF_HARM =
  /\b(?:attack|malicious|vulnerab|exploit|security|denial|[Rr]e?DoS\b|untrusted|CVE-|GHSA-|XSS\b)/i;
