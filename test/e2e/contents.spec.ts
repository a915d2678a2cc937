import { npmPackage } from '../fixtures/archives';
import { expect, test } from './harness';

function release(version, name, value) {
  return npmPackage('demo', version, {
    'CHANGELOG.md': `## ${version}\n- Faster <script>run()</script> ![x](https://example.com/x.png)\n- Fix CVE-2024-1\n## 0.9.0\n- Old\n`,
    'bundle.js': `//#region node_modules/.pnpm/inner@${version}/node_modules/inner/a.js\nrun();\n//#endregion\n`,
    'a.min.js': `(${name}=>{${`use(${name});`.repeat(80)}return ${value}})()`,
    'a.wasm': Buffer.from(`\0asm\x01\0\0\0\0\x0f\0OpenSSL ${version}\0`),
  });
}

test('release notes, bundled libraries, binaries and minified code each say what changed', async ({ tare }) => {
  const { page } = tare;
  const rows = (name) => page.getByRole('list', { name, exact: true }).getByRole('listitem');
  await tare.drop(release('1.0.0', 'a', 1), release('1.1.0', 'b', 2));

  await expect(rows('Release notes')).toHaveText([
    /^security.*CVE-2024-1/,
    /Faster <script>run\(\)<\/script>\s*1\.1\.0$/,
  ]);
  await expect(rows('Bundled libraries')).toContainText(['inner 1.0.0 → 1.1.0']);
  await expect(rows('Programs and libraries')).toContainText(['OpenSSL 1.0.0 → 1.1.0']);

  await rows('Programs and libraries').click();
  await tare.drawn('a.wasm');
  const selected = page.getByRole('region', { name: 'Selected file' });
  await expect(selected).toContainText('1 string came and 1 went.');

  await expect(tare.row('a.min.js')).toContainText('minified');
  await tare.row('a.min.js').click();
  await expect(selected).toContainText('minified, 2 lines once reformatted');
  await expect(selected).toContainText('Another 162 differ only in the names of local variables');
});
