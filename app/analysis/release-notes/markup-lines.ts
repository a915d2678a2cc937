/** A line of a changelog in Markdown, reST, AsciiDoc, RDoc or plain text. Comments and underlines have none. */
export interface MarkupLine {
  /** From 1. */
  line: number;
  indent: number;
  /** Without its indentation, and for a heading without its marks. */
  text: string;
  kind: 'text' | 'heading' | 'code';
  /** For a heading; the outermost is the lowest. */
  level: number;
}

const MAX_LINE_LENGTH = 4000;
const RULE = /^([=\-~^+*#"'`_.])\1{2,}$/;
const FENCE = /^(```+|~~~+)[^`~]*$/;
const MARKED_HEADING = /^(#{1,6}|={1,6})(?:[ \t]+|(?=v?\d+\.\d))(\S.*)$/;
const LINK_TARGET = /^\[[^\]]+\]:\s+\S+(?: ".*")?$/;

function withoutClosingMarks(title: string): string {
  const space = title.lastIndexOf(' ');
  return space > 0 && /^[#=]+$/.test(title.slice(space + 1)) ? title.slice(0, space) : title;
}

export function markupLines(source: string, isMarkdown: boolean): MarkupLine[] {
  const raw = source.split(/\r\n?|\n/).map((line) => line.slice(0, MAX_LINE_LENGTH).replaceAll('\t', '    ').trimEnd());
  const lines: MarkupLine[] = [];
  /** In reST, a style of underline has the level of its first use. */
  const styles = isMarkdown ? ['=', '-'] : [];
  let fence: string | null = null;
  let inComment = false;
  for (let at = 0; at < raw.length; at++) {
    const text = raw[at]!.trimStart();
    const indent = raw[at]!.length - text.length;
    const add = (kind: MarkupLine['kind'], shown = text, level = 0) =>
      lines.push({ line: at + 1, indent, text: shown, kind, level });
    const [next = '', marked] = [raw[at + 1], indent < 4 && MARKED_HEADING.exec(text)];
    if (fence) {
      if (text.startsWith(fence) && RULE.test(text)) fence = null;
      else add('code');
    } else if (inComment || text.startsWith('<!--')) inComment = !text.includes('-->');
    else if (FENCE.test(text) && (isMarkdown || (text.startsWith('`') && text.length < 4) || !RULE.test(text)))
      fence = FENCE.exec(text)![1]!;
    else if (RULE.test(text) || LINK_TARGET.test(text)) add('text', '');
    else if (marked) add('heading', withoutClosingMarks(marked[2]!), marked[1]!.length);
    else if (
      text &&
      indent < 4 &&
      !/^[-*+] /.test(text) &&
      RULE.test(next) &&
      !FENCE.test(isMarkdown || next === '```' ? next : '')
    ) {
      const style = raw[at - 1] === next && !isMarkdown ? next.slice(0, 2) : next[0]!;
      if (!styles.includes(style)) styles.push(style);
      add('heading', text, styles.indexOf(style) + 1);
      at++;
    } else add('text');
  }
  return lines;
}
