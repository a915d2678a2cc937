import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { visible } from '../../../../app/model/wording';
import { markdownOf } from '../../../../app/output/markdown';
import { npmPackage } from '../../../fixtures/archives';
import { tare } from '../../../fixtures/cli';

const HOSTILE = '<img src=x onerror=run()>[a](b)`|**@team \x1b[2J\u202e';

function parsed(html) {
  const document = parseDocument(html);
  const elements = DomUtils.findAll(() => true, document.children);
  return { elements, tags: new Set(elements.map(({ name }) => name)), text: DomUtils.textContent(document) };
}

const hostileReleases = () => [
  npmPackage('demo', '1.0.0', { 'a.js': 'one();\n' }),
  npmPackage(
    'demo',
    '1.0.1',
    { 'a.js': `</div><script>run()</script>\n${HOSTILE}\n`, [HOSTILE]: '```\n' },
    { scripts: { postinstall: HOSTILE }, dependencies: { [HOSTILE]: HOSTILE } },
  ),
];

test("the HTML page holds every change, needs no script, and keeps a package's text as text", async () => {
  const { stdout, code } = await tare(['diff', ...hostileReleases(), '--html']);
  const { elements, tags, text } = parsed(stdout);
  expect(code).toBe(0);
  expect([...tags].filter((tag) => /script|img|link|frame/.test(tag))).toEqual([]);
  const lines = (tag) => elements.filter(({ name }) => name === tag).map((element) => DomUtils.textContent(element));
  expect(lines('ins')).toEqual(expect.arrayContaining(['</div><script>run()</script>', visible(HOSTILE)]));
  expect(lines('del')).toContain('one();');
  expect(text).toContain('Files changed (3)');
  const ids = elements.map(({ attribs }) => `#${attribs.id}`);
  expect(elements.filter(({ name, attribs }) => name === 'a' && !ids.includes(attribs.href))).toEqual([]);
  expect(stdout).not.toMatch(/[^\P{C}\n\t]/u);
});

test("the Markdown summary keeps a package's text as text", async () => {
  const { stdout } = await tare(['diff', ...hostileReleases(), '--markdown']);
  const { tags, text } = parsed(marked.parse(stdout));
  expect([...tags].filter((tag) => /^(script|img|a)$/.test(tag))).toEqual([]);
  expect(text).toContain(`${visible(HOSTILE)} added +1 -0`);
  expect(text).toMatch(/Findings[^]*postinstall[^]*Files changed \(3\)/);
  expect(stdout).not.toMatch(/[^\P{C}\n\t]/u);
});

test('no text can become Markdown of its own, in any kind of block', () => {
  const signs = fc.constantFrom(
    ...'`*_[]()<>|\\#!&~-+=:@ \n1.a',
    '<b>',
    '\\|',
    '```',
    'www.a.example',
    'https://a.example',
    '&amp;',
  );
  const texts = fc.array(signs, { maxLength: 12 }).map((parts) => parts.join(''));
  const allowed = new Set('h2 h3 h4 p ul li table thead tbody tr th td pre code'.split(' '));
  const ink = (text) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(texts, texts, (plain, code) => {
      const text = [plain, { code }, plain];
      fc.pre(ink(plain + code) !== '');
      const blocks = [
        { kind: 'heading', text },
        { kind: 'sentence', text },
        { kind: 'list', items: [text] },
        { kind: 'table', columns: ['x'], rows: [[text]] },
        { kind: 'code', text: code },
      ];
      const drawn = parsed(marked.parse(markdownOf({ title: 'x', lead: 'x', sections: [{ title: 'x', blocks }] })));
      expect([...drawn.tags].filter((tag) => !allowed.has(tag))).toEqual([]);
      // A line break in a sentence reads as a space, and one in a name is spelt out.
      const line = ink(plain + visible(code) + plain);
      expect(ink(drawn.text)).toBe(`xxx${line.repeat(3)}x${line}${ink(code)}`);
    }),
    { seed: 4, numRuns: 1500 },
  );
});

test('a summary of thousands of files fits a comment, and counts what it left out', async () => {
  const files = Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [`lib/módulo-número-${i}.txt`, `${i}\n`]));
  const { bytes, stdout } = await tare([
    'diff',
    npmPackage('demo', '1.0.0'),
    npmPackage('demo', '1.0.1', files),
    '--markdown',
  ]);
  const section = stdout.slice(stdout.indexOf('### Files changed (3,001)'));
  const leftOut = Number(/([\d,]{1,12}) more rows left out/.exec(section)[1].replace(',', ''));
  expect(bytes.length).toBeLessThan(65_536);
  expect(section.match(/^- /gm).length + leftOut).toBe(3001);
});
