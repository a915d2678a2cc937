import { expect, test } from 'vitest';
import { nextListed, nextUnviewed, readingOrder } from '../../../../renderer/tree/reading-order';

const file = (path, id) => ({ id, oldPath: path, newPath: path, status: 'changed' });
const changed = ['a.js', 'c.md', 'd.js', 'e.js'].map(file);
const folds = { files: [true, true, false, true].map((needsReading) => ({ needsReading })) };
const order = (inputs) => readingOrder({ changed, others: [], folds, filter: '', hideFolded: false, ...inputs });
const paths = (files) => files.map(({ newPath }) => newPath);

test('progress counts the changed files that have something to read, whatever is listed', () => {
  const { listed, hidden, toRead, folded } = order({ others: [file('b.js', 4)], filter: '.js', hideFolded: true });
  expect([paths(listed), hidden]).toEqual([['a.js', 'b.js', 'e.js'], 1]);
  expect([paths(toRead), folded]).toEqual([['a.js', 'c.md', 'e.js'], 1]);
  expect(order({ folds: null }).toRead).toEqual(changed);
});

test('the next file to view passes over folded ones, and goes round to the top', () => {
  expect(nextUnviewed(order(), new Set([1]), 1).id).toBe(3);
  expect(nextUnviewed(order(), new Set([1, 3]), 3).id).toBe(0);
  expect(nextUnviewed(order(), new Set([0, 1, 3]), 0)).toBeUndefined();
});

test('a file that is not listed gives way to the next in the order, whatever its id', () => {
  expect(nextListed(order({ others: [file('b.txt', 4)], filter: '.js' }), 4).newPath).toBe('d.js');
});

test('roles order the files, with what is folded or unchanged last, and an inner file stays under its archive', () => {
  const roles = ['tests', 'docs', 'runs', 'runs'].map((role) => ({ role }));
  const { listed, toRead, groupOf } = order({ roles, others: [file('b.js', 4), file('a.js/inner', 5)] });
  expect(paths(listed)).toEqual(['e.js', 'a.js', 'a.js/inner', 'c.md', 'd.js', 'b.js']);
  expect(listed.map((each) => groupOf(each).id)).toEqual(['runs', 'tests', 'tests', 'docs', 'folded', 'unchanged']);
  expect(paths(toRead)).toEqual(['e.js', 'a.js', 'c.md']);
});
