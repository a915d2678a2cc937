import { visible, visibleLines, visibleNote } from '../model/wording';
import { type Block, type DiffLine, type Document, type Text, phrasesOf } from './document';
import { HTML_STYLE } from './html-style';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string, shown = visibleLines) => shown(text).replace(/[&<>"]/g, (sign) => ENTITIES[sign]!);

function inline(text: Text): string {
  const phrases = phrasesOf(text).map((part) => {
    if (typeof part === 'string') return escaped(part);
    return 'code' in part ? `<code>${escaped(visible(part.code))}</code>` : `<strong>${escaped(part.strong)}</strong>`;
  });
  return phrases.join('');
}

/** The numbers and the sign are an attribute, so that copying takes the code alone. */
function diffLine(line: DiffLine): string {
  if (line.sign === '@') return `<div class="label">${escaped(line.text)}</div>`;
  const tag = { ' ': 'div', '+': 'ins', '-': 'del' }[line.sign];
  const gutter = `${String(line.old ?? '').padStart(7)}${String(line.new ?? '').padStart(8)} ${line.sign}`;
  return `<${tag} data-n="${gutter}">${escaped(line.text)}</${tag}>`;
}

function* elementsOf(block: Block): Generator<string> {
  const row = (tag: string, cells: Text[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${inline(cell)}</${tag}>`).join('')}</tr>`;
  switch (block.kind) {
    case 'heading':
      // A heading that sticks to the top is not where its file is, so a link leads to an element that stays put.
      return yield block.anchor
        ? `<div id="${escaped(block.anchor)}" class="file-start"></div><h3>${inline(block.text)}</h3>`
        : `<h3>${inline(block.text)}</h3>`;
    case 'sentence':
      return yield `<p>${inline(block.text)}</p>`;
    case 'code':
      return yield `<pre>${escaped(block.text)}</pre>`;
    case 'quote':
      return yield `<blockquote>${escaped(block.text, visibleNote)}</blockquote>`;
    case 'list':
      yield '<ul>';
      for (const [index, item] of block.items.entries()) {
        const anchor = block.anchors?.[index];
        yield `<li>${anchor ? `<a href="#${escaped(anchor)}">${inline(item)}</a>` : inline(item)}</li>`;
      }
      return yield '</ul>';
    case 'table':
      yield `<table>${row('th', block.columns)}`;
      for (const cells of block.rows) yield row('td', cells);
      return yield '</table>';
    case 'diff':
      yield '<div class="diff">';
      for (const line of block.lines) yield diffLine(line);
      return yield '</div>';
  }
}

function* linesOf({ title, lead, sections }: Document): Generator<string> {
  yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">';
  yield `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  yield '<meta name="viewport" content="width=device-width, initial-scale=1">';
  yield `<title>${escaped(title)}</title>\n<style>${HTML_STYLE}</style>\n</head>\n<body>\n<main>`;
  yield `<h1>${escaped(title)}</h1>\n<p>${inline(lead)}</p>`;
  for (const section of sections) {
    yield `<section>\n<h2>${escaped(section.title)}</h2>`;
    for (const block of section.blocks) yield* elementsOf(block);
    yield '</section>';
  }
  yield '</main>\n</body>\n</html>';
}

const CHUNK_LENGTH = 256 * 1024;

/** One page that needs no script and loads nothing, in chunks of whole lines. */
export function* htmlOf(document: Document): Generator<string> {
  let chunk = '';
  for (const line of linesOf(document)) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
