import { expect, test } from 'vitest';
import { pairUp, sideWithoutFault } from '../../../../renderer/home/slots';

const chosen = (label) => ({ kind: 'chosen', token: label, label });

test.each([
  [null, null, 'a b', false],
  ['old', 'new', 'a b', true],
  ['new', 'old', 'b a', true],
  ['new', null, 'b a', true],
  [null, 'new', 'a b', true],
  ['new', 'new', 'b a', false],
  ['old', 'old', 'a b', false],
])('a dropped on %s and b on %s give %s, in a fixed order: %s', (first, second, labels, ordered) => {
  const pair = pairUp({ source: chosen('a'), aim: first }, { source: chosen('b'), aim: second });
  expect([`${pair.sources.old.label} ${pair.sources.new.label}`, pair.ordered]).toEqual([labels, ordered]);
});

test('the side that a failure does not name is kept', () => {
  const sources = { old: chosen('a.tgz'), new: chosen('b.tgz') };
  expect(sideWithoutFault(sources, 'a.tgz: it is cut short', true)).toEqual({ source: sources.new, aim: 'new' });
  expect(sideWithoutFault(sources, 'b.tgz: it is cut short', false)).toEqual({ source: sources.old, aim: null });
  expect(sideWithoutFault(sources, 'The disk is full', true)).toBeNull();
});
