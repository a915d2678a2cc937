import { expect, test } from 'vitest';
import { readLockfile } from '../../../../app/installs/lockfile';

// In each project, `web` is for production and `tool` for development. Both need `both`, and `tool` alone needs `part`.
const NEEDS = { web: ['both'], tool: ['both', 'part'], both: [], part: [] };
const each = (entry) => Object.entries(NEEDS).map(([name, needs]) => entry(name, needs));
const ranges = (names, range = '1.0.0') => Object.fromEntries(names.map((name) => [name, range]));
const manifest = { dependencies: ranges(['web']), devDependencies: ranges(['tool']) };
const packageJson = { 'package.json': JSON.stringify(manifest) };
const indented = (needs, line) => (needs.length > 0 ? `  dependencies:\n${needs.map(line).join('')}` : '');
const tables = (names) => `[${names.map((name) => `{ name = "${name}" }`)}]`;
const toml = (rest) =>
  each((name, needs) => `[[package]]\nname = "${name}"\nversion = "1.0.0"\n${rest(needs)}\n`).join('');

const PROJECTS = {
  npm: [
    JSON.stringify({
      lockfileVersion: 3,
      packages: Object.fromEntries([
        ['', manifest],
        ...each((name, needs) => [
          `node_modules/${name}`,
          { version: '1.0.0', dependencies: ranges(needs), dev: /tool|part/.test(name) },
        ]),
      ]),
    }),
  ],
  pnpm: [
    `lockfileVersion: '9.0'\n${Object.entries({
      importers: { '.': manifest },
      packages: Object.fromEntries(each((name) => [`${name}@1.0.0`, { resolution: {} }])),
      snapshots: Object.fromEntries(each((name, needs) => [`${name}@1.0.0`, { dependencies: ranges(needs) }])),
    })
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join('')}`,
  ],
  yarn: [
    `# yarn lockfile v1\n\n${each((name, needs) => `${name}@1.0.0:\n  version "1.0.0"\n${indented(needs, (need) => `    ${need} "1.0.0"\n`)}`).join('\n')}`,
    packageJson,
  ],
  bun: [
    JSON.stringify({
      lockfileVersion: 1,
      workspaces: { '': manifest },
      packages: Object.fromEntries(
        each((name, needs) => [name, [`${name}@1.0.0`, '', { dependencies: ranges(needs) }, '']]),
      ),
    }),
  ],
  uv: [
    `version = 1\nrequires-python = ">=3"\n${toml((needs) => `source = { registry = "https://index.example" }\ndependencies = ${tables(needs)}`)}
[[package]]\nname = "app"\nsource = { virtual = "." }\ndependencies = ${tables(['web'])}\ndev-dependencies.dev = ${tables(['tool'])}\n`,
  ],
  poetry: [
    `${toml((needs) => `dependencies = { ${needs.map((need) => `${need} = "*"`)} }`)}[metadata]\ncontent-hash = ""\n`,
    { 'pyproject.toml': '[tool.poetry.dependencies]\nweb = "*"\n[tool.poetry.group.dev.dependencies]\ntool = "*"\n' },
  ],
  cargo: [
    `${toml((needs) => `source = "sparse+https://index.example/"\ndependencies = ${JSON.stringify(needs)}`)}
[[package]]\nname = "app"\nversion = "0.1.0"\ndependencies = ["tool", "web"]\n`,
    { 'Cargo.toml': '[package]\nname = "app"\n[dependencies]\nweb = "1"\n[dev-dependencies]\ntool = "1"\n' },
  ],
};

function lockOf(text, beside = {}) {
  const companion = (name) => (name in beside ? Buffer.from(beside[name]) : null);
  return readLockfile({ label: 'lock', bytes: Buffer.from(text), companion });
}

async function reasonsIn(...project) {
  const { packages } = await lockOf(...project);
  return packages.flatMap(({ name, dev, via }) => (name === 'app' ? [] : `${name} ${dev} ${via}`));
}

test.each(Object.entries(PROJECTS))('the lockfile of %s tells why each package is there', async (_, project) => {
  expect(await reasonsIn(...project)).toEqual([
    'web false web',
    'tool true tool',
    'both false tool,web',
    'part true tool',
  ]);
  expect((await lockOf(...project)).chainTo({ name: 'part', version: '1.0.0' })).toEqual(['tool', 'part']);
});

test('what a lockfile does not tell is unknown', async () => {
  expect(await reasonsIn(PROJECTS.cargo[0])).toEqual([
    'web null web',
    'tool null tool',
    'both null tool,web',
    'part null tool',
  ]);
  expect(await reasonsIn(PROJECTS.yarn[0])).toEqual(each((name) => `${name} null null`));
  expect(await reasonsIn('a==1\n')).toEqual(['a null null']);
});
