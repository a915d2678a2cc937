import { expect, test } from 'vitest';
import { minifiedFiles } from '../../../../../app/checks/minified';
import { fileViewOf } from '../../../../../app/output/views/file-view';
import { comparing } from '../../../../fixtures/engine';
import { isMarked, redirections } from '../../../../fixtures/redirections';
import { folderOf } from '../../../../fixtures/scratch';

const PADDING = 'pad(0);'.repeat(80);
const compare = (name, before, after, use) => comparing(folderOf({ [name]: before }), folderOf({ [name]: after }), use);
const viewOf = (before, after, name = 'a.js', ignoreWhitespace = false) =>
  compare(name, PADDING + before, PADDING + after, ({ pairs }) =>
    fileViewOf(pairs[0], { as: 'best', ignoreWhitespace }),
  );
/** `X` is named a in the old version, and b in the new. */
const renaming = (code, name) => viewOf(code.replaceAll('X', 'a'), code.replaceAll('X', 'b'), name);

test.each([
  ['(function(X){return X+1})()'],
  ['(()=>{class X{m(){return new X}}return X})()'],
  ['try{f()}catch(X){g(X)}'],
  ['import{k as X}from"m";export{X as k}'],
  ['export function f(X){return X}'],
  ['var X=1;exports.k=X', 'a.cjs'],
  ['(function(){"use strict";{function X(){}X()}})()'],
  ['(function(X){return(0,eval)("a")+X})()'],
  ['/*é😀*/\r\n\r\n(X=>`\n${X}`)()'],
])('a rename in %s is folded', async (code, name) => {
  const view = await renaming(code, name);
  expect(view.changes).toEqual([]);
  expect(view.statements.join(' ')).toContain('differ only in the names of local variables');
});

test.each([
  ['a global', '(()=>X())()'],
  ['the top level of a script', 'var X=1'],
  ['an export', 'export const X=1'],
  ['a shorthand export', 'const X=1;export{X}'],
  ['a shorthand import', 'import{X}from"m";X()'],
  ['a shorthand property', '(X=>({X}))()'],
  ['a shorthand pattern', '(({X=1})=>X)()'],
  ['what eval sees', '(function(){{let X=1;(()=>eval(s))()}})()'],
  ['what with sees', '(function(X){with(o)X()})()'],
  ['a function in a sloppy block', '(function(){{function X(){}}a()})()'],
  ['what such a function hides', '(function(X){return function(){{function a(){}}X()}})()'],
  ['a var named like a parameter', '(function(X){var X;return X})()'],
  ['a var named like a caught error', '(function(){try{f()}catch(X){var a=1}return a})()'],
])('a rename of %s is shown', async (_, code) => {
  expect((await renaming(code)).changes).not.toEqual([]);
});

test.each([
  ['(function(){var arguments;return arguments})()', '(function(){var a;return a})()'],
  ['(__proto__=>({__proto__}))()', '(a=>({__proto__:a}))()'],
  ['((a,b)=>{f(a);//\rg(a)\n})()', '((b,a)=>{f(b);//\rg(a)\n})()'],
  ['((a,b)=>{f(a);x<!--a\n})()', '((b,a)=>{f(b);x<!--a\n})()'],
])('%s is not %s', async (before, after) => {
  expect((await viewOf(before, after)).changes).not.toEqual([]);
});

test('a shorthand is the same as its long form', async () => {
  expect((await viewOf('(k=>[{k},k])()', '(longer=>[{k:longer},longer])()')).changes).toEqual([]);
});

test('the same text is a change where it now means another variable, even with whitespace ignored', async () => {
  const view = await viewOf('((a,b)=>{f(a,b);f(a,b);g(a)})()', '((b,a)=>{f(b,a);f(b,a);g(a)})()', 'a.js', true);
  expect(view.changes.map(({ newStart }) => view.text.new.split('\n')[newStart].trim())).toEqual(['g(a)']);
});

test('within a changed line, only the real edit is marked', async () => {
  const view = await viewOf('(a=>{f(a);return a+other+1})()', '(b=>{f(b);return b+other+2})()');
  const marked = view.changes[0].words.map(({ new: [[line, from], [, to]] }) =>
    view.text.new.split('\n')[line].slice(from, to),
  );
  expect([marked, view.reformatted]).toEqual([['2'], { changed: 2, renamed: 4 }]);
});

test('code that does not parse, or nests without end, is reformatted and says that renames count', async () => {
  for (const code of ['(X=>{X X})', `${'X=>'.repeat(300)}X`, `${'['.repeat(50_000)}X`])
    expect((await renaming(code)).statements[0]).toContain('Renamed variables count as changes, because');
});

test('no redirected reference passes for a rename', async () => {
  const body = (i) => `function f${i}(P,Q){let R=P+${i};for(const S of Q){R+=T(S,P)}return{R:R,g:P=>P*R+Q}}`;
  const program = (names) =>
    `(T=>{${Array.from({ length: 12 }, (_, i) => body(i)).join('')}})()`.replace(
      /[P-T](?!:)/g,
      (name) => names['PQRST'.indexOf(name)],
    );
  const planted = redirections(PADDING + program('cdeab'), 60, 1);
  expect(planted).toHaveLength(60);
  for (const { text, offset } of planted)
    expect(isMarked(await viewOf(program('abcde'), text.slice(PADDING.length)), text, offset), text).toBe(true);
});

test('a file is listed as minified with the size of its added lines, unless only its banner changed', async () => {
  const listed = (before, after) => compare('a.js', before, after, ({ pairs }) => minifiedFiles(pairs));
  expect(await listed(`${PADDING}a`, `${PADDING}b`)).toEqual([{ path: 'a.js', addedBytes: 561 }]);
  expect(await listed(`// 1\n${PADDING}`, `// 2\n${PADDING}`)).toEqual([]);
});

test.each([
  ['var a=o.first,b=0', 'var a=o.first,b=o.second,c=0', 'b'],
  ['var a=o.first', 'var c=o.third,b=o.second', 'b'],
])('a use is marked when it moves to a variable that %s gains', async (before, after, name) => {
  const view = await viewOf(`(o=>{${before};f();g(a)})()`, `(o=>{${after};f();g(${name})})()`);
  expect(view.changes.map(({ newStart }) => view.text.new.split('\n')[newStart].trim())).toContain('g(b)');
});
