import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameOfPath, shortPath } from '../../../../renderer/controls/short-path';

const shortened = (paths, room) =>
  paths.map((path) => shortPath(path, ({ length }) => length <= room, Map.groupBy(paths, nameOfPath)));

test.each([20, 26, 32])('names of one family stay apart in %d characters, and are cut once', (room) => {
  const names = ['jsx', 'jsx-dev', 'compiler'].flatMap((kind) =>
    ['development', 'production', 'profiling'].map((mode) => `cjs/react-${kind}-runtime.${mode}.js`),
  );
  const short = shortened(names, room);
  expect(new Set(short).size).toBe(names.length);
  for (const name of short) expect(name).toMatch(/^(?:[^…]*…)?[^…]*\.js$/);
});

test.each([24, 30, 40])('namesakes keep the folders that tell them apart, in %d characters', (room) => {
  const places = ['admin', 'auth', 'sessions'].flatMap((app) => ['lv', 'pt_BR'].map((locale) => [app, locale]));
  const paths = places.map(([app, locale]) => `django/contrib/${app}/locale/${locale}/LC_MESSAGES/django.po`);
  shortened(paths, room).forEach((path, at) =>
    expect(path.split(/[/…]/)).toEqual(expect.arrayContaining([...places[at], 'django.po'])),
  );
});

test('a name stays whole while a folder can go, and a short form always fits', () => {
  expect(shortened(['dist/browser/axios.min.js'], 13)).toEqual(['axios.min.js']);
  const paths = fc.array(fc.string({ unit: fc.constantFrom(...'ab-./'), minLength: 1, size: 'medium' }));
  const fits = (some, room) => shortened(some, room).every(({ length }) => length <= room);
  fc.assert(fc.property(paths, fc.integer({ min: 2, max: 40 }), fits), { seed: 1 });
});
