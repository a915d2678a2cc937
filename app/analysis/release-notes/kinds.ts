import type { NoteBlock, ReleaseNote } from '../../model/release-notes';

const ADVISORY = /\b(?:CVE-\d{4}|GHSA-\w{4}|RUSTSEC-\d{4}|PYSEC-\d{4}|GO-\d{4}-\d)/i;
const SECURITY_HEADING = /^\W*security\b|vulnerabilit/i;
const SECURITY_WORDS =
  /^\W*security\W*[:\]]|\(security\)|\bsecurity (?:fix|issue|bug|release|advisor|flaw|hole|problem|patch)|\bvulnerab|\b(?:ReDoS|XSS|SSRF)\b|prototype pollution|denial.of.service|(?:path|directory).traversal|(?:SQL|command|header|code) injection|request smuggling|open redirect|remote code execution/i;
const BREAKING_HEADING =
  /(?<!non.)\bbreaking\b|incompatib|^\W*(?:removed|removals?|major changes)\b|\bremovals\b|features removed/i;
const BREAKING_WORDS =
  /^\W*breaking\b|^removed?:|[[(]breaking[\])]|(?<!non.|no |not a )\bbreaking.changes?\b|backwards?.incompatib|^\w{1,12}(?:\([^()]{0,40}\))?!:|\b(?:drop(?:ped|s)?|removed?|discontinued?) (?:\S{1,20} ){0,3}support\b|\bno longer supported\b/i;

/** What the author's own words call a note. Code in it says nothing: a module may well be named `security`. */
export function noteKind(headings: readonly string[], blocks: readonly NoteBlock[]): ReleaseNote['kind'] {
  const texts = blocks.map(({ spans }) => spans.map(({ text, code }) => (code ? '…' : text)).join(''));
  const says = (pattern: RegExp, where: readonly string[]) => where.some((text) => pattern.test(text));
  if (says(ADVISORY, [...headings, ...texts]) || says(SECURITY_HEADING, headings) || says(SECURITY_WORDS, texts))
    return 'security';
  return says(BREAKING_HEADING, headings) || says(BREAKING_WORDS, texts) || says(/\bBREAKING\b/, texts)
    ? 'breaking'
    : 'other';
}
