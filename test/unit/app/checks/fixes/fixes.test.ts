import { expect, test } from 'vitest';
import { fixPlacesIn } from '../../../../../app/checks/fixes';
import { noteFinder } from '../../../../../app/model/release-notes';
import { movedPins } from '../../../../../app/model/wrapped';
import { npmPackage } from '../../../../fixtures/archives';
import { comparing, report } from '../../../../fixtures/engine';

const NAMES = ['readHeader', 'writeBody', 'splitPath', 'joinParts', 'openStream', 'get'];
const filesAt = (edit) => ({
  'index.js': NAMES.map((name) => `exports.${name} = require('./${name.toLowerCase()}');\n`).join(''),
  ...Object.fromEntries(
    NAMES.map((name, at) => [
      `${name.toLowerCase()}.js`,
      `function ${name}(input) {\n  ${edit(name, at)}\n}\nmodule.exports = ${name};\n`,
    ]),
  ),
});
const EDITS = { joinParts: 'return input.at(9); // See CVE-2025-7.', writeBody: 'return /^(?:a|b)\\s+$/.test(input);' };
const sides = [
  npmPackage(
    'demo',
    '1.0.0',
    filesAt((name) => (name === 'writeBody' ? 'return /^(?:a|b)(\\s+)+$/.test(input);' : 'return input;')),
  ),
  npmPackage('demo', '1.0.1', {
    ...filesAt((name, at) => EDITS[name] ?? `return input${'[0]'.repeat(at + 1)};`),
    'CHANGELOG.md': '# 1.0.1\n\n- Mend `openStream` (CVE-2025-8).\n- Tidy `readHeader` (CVE-2025-9).\n',
  }),
];

test('a place rests on a symbol, a name, a file, a citation or the kind of flaw, and on nothing there is none', async () => {
  const cases = [
    ['splitPath', 'the advisory lists demo::splitPath', { symbols: [{ name: 'demo::splitPath', scope: null }] }],
    ['readHeader', 'the advisory names readHeader', { text: 'The readHeader function trusts its input.' }],
    ['get', 'the advisory names get.js', { text: 'It is in get.js.' }],
    ['joinParts', 'the changed lines cite CVE-2025-7', { id: 'CVE-2025-7' }],
    ['openStream', 'the release note on it names openStream', { id: 'CVE-2025-8' }],
    ['writeBody', 'it changes a regular expression', { text: 'ReDoS in demo' }],
    [undefined, undefined, { text: 'An attacker can get more than is allowed.' }],
  ];
  const sought = cases.map(([, , { id, ...clues }], at) => ({
    id: id ?? `X-${at}`,
    aliases: [],
    fixedIn: '1.0.1',
    clues: { symbols: [], text: '', links: [], ...clues },
  }));
  const places = await comparing(...sides, (comparison) => fixPlacesIn(comparison, sought));
  expect([...places.values()].map(([first]) => [first?.symbol, first?.basis[0]])).toEqual(
    cases.map((each) => each.slice(0, 2)),
  );
});

test('a major release leads its notes, and only the guides to this upgrade are offered', async () => {
  const guides = Object.fromEntries(
    ['UPGRADE_GUIDE_V2.md', 'UPGRADE_GUIDE_V3.md', 'docs/migrating.md', 'db/migration.txt'].map((path) => [
      path,
      'Words.\n',
    ]),
  );
  const log =
    '# 2.0.1\n\n- Breaking: a small one.\n\n# 2.0.0\n\n- See the migration guide.\n- Rename `get` and `Client.send`.\n';
  const { releaseNotes, upgradeGuides } = await report(
    npmPackage('demo', '1.0.0'),
    npmPackage('demo', '2.0.1', { ...guides, 'CHANGELOG.md': log }),
  );
  expect(releaseNotes.notes.map(({ version, kind }) => `${version} ${kind}`)).toEqual([
    '2.0.0 breaking',
    '2.0.1 breaking',
    '2.0.0 other',
  ]);
  expect(upgradeGuides.map(({ path }) => path)).toEqual(['UPGRADE_GUIDE_V2.md', 'docs/migrating.md']);
  const named = ['demo.get', 'demo.Client.send', 'demo.Store.get', 'demo.Store.send'].filter(noteFinder(releaseNotes));
  expect(named).toEqual(['demo.get', 'demo.Client.send']);
});

test.each([
  ['npm', '1.0.0', '=1.1.0', 1],
  ['npm', '~1.0.0', '~1.1.0', 0],
  ['pypi', '==2.1; python_version >= "3"', '[all]==2.2', 1],
  ['pypi', '==2.*', '==3.*', 0],
  ['cargo', '=4.5.20', '= 4.5.40', 1],
  ['cargo', '4.5.20', '4.5.40', 0],
])('in %s, %s → %s moves %i exact pins', (ecosystem, before, after, count) => {
  expect(movedPins(ecosystem, [{ name: 'a', scope: 'runtime', old: before, new: after }], () => null)).toHaveLength(
    count,
  );
});
