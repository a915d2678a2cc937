import { expect, test } from 'vitest';
import { retypingDiff } from '../../../../../app/checks/api/types';

const members = (count) => Array.from({ length: count }, (_, at) => `option${at}?: string | undefined`).join(', ');
const kinds = (names) => names.map((name) => `{kind: "${name}", message?: string}`).join(' | ');

test.each([
  [
    'an added property',
    `{${members(40)}} → {${members(40)}, signal?: AbortSignal}`,
    [' {…}', '+  signal?: AbortSignal'],
  ],
  [
    'a property deep inside',
    `returns Promise<{id: string, retry: {${members(4)}}}> → Promise<{id: string, retry: {${members(3)}}}>`,
    [' returns', '   Promise<…>', '     {…}', '       retry: {…}', '-        option3?: string | undefined'],
  ],
  [
    'a member of a union',
    `${kinds(['min', 'max', 'url'])} → ${kinds(['min', 'max', 'jwt', 'url'])}`,
    ['+| {kind: "jwt", message?: string}'],
  ],
  ['another type altogether', `{${members(3)}} → Options`, [`-{${members(3)}}`, '+Options']],
  ['a short type', 'string → number', undefined],
])('%s', (_, detail, expected) => {
  expect(retypingDiff(detail)?.lines.map(({ sign, text }) => sign + text)).toEqual(expected);
});

test('a diff stays small, and counts the rest', () => {
  expect(retypingDiff(`{${members(4)}} → {${members(104)}}`)).toMatchObject({ lines: { length: 17 }, more: 84 });
});
