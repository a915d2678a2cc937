// A release may have several files. The kind that the user chose stays chosen while the versions change.
import { sdist, wheel } from '../fixtures/archives';
import { hashOf, jar, mavenListing, serveFiles } from '../fixtures/ecosystems';
import { startRegistry, stopServers } from '../fixtures/registry-server';
import { folderOf } from '../fixtures/scratch';
import { mirror } from '../fixtures/setups';
import { expect, shareWindow, test } from './harness';

const VERSIONS = ['1.0', '1.1', '1.2', '1.3', '1.4'];

/** The last release has only a pure wheel. */
async function pythonIndex() {
  const registry = await startRegistry();
  for (const version of VERSIONS) {
    const others = [wheel('native', version, {}, { tag: 'cp312-cp312-win_amd64' }), sdist('native', version)];
    for (const file of [wheel('native', version), ...(version === '1.4' ? [] : others)])
      registry.publish(file, 'native', version);
  }
  return registry.env;
}

async function mavenMirror() {
  const root = '/m2/org/demo/demo';
  const files = { [`${root}/maven-metadata.xml`]: mavenListing(VERSIONS) };
  for (const version of VERSIONS)
    for (const ending of ['', '-sources']) {
      const file = jar(version, { [`built${ending}.txt`]: version });
      const path = `${root}/${version}/demo-${version}${ending}.jar`;
      Object.assign(files, { [path]: { file }, [`${path}.sha1`]: hashOf(file, 'sha1') });
    }
  const { origin } = await serveFiles(files);
  return { HOME: folderOf({ '.m2/settings.xml': `<settings>${mirror(origin)}</settings>` }) };
}

const shared = shareWindow(async () => ({ env: { ...(await pythonIndex()), ...(await mavenMirror()) } }));
test.afterAll(stopServers);

async function pick(picker, option) {
  await shared.tare.page.getByRole('button', { name: picker }).click();
  await shared.tare.page.getByRole('option', { name: option }).click();
}

async function expectSides(before, after) {
  await expect(shared.tare.page.getByRole('heading', { level: 1 })).toContainText(`${before} → ${after}`);
  await shared.tare.totals.waitFor();
}

async function open(name, variant) {
  const { page, find, menu, totals } = shared.tare;
  await menu('findPackage');
  await find(`tare://compare?old=${name}@1.0&new=@1.1`);
  for (const side of ['Old', 'New']) {
    await totals.waitFor();
    await pick(`${side} file`, variant);
    await expect(page.getByRole('button', { name: `${side} file` })).toContainText(variant);
  }
  await expectSides(`1.0 · ${variant}`, `1.1 · ${variant}`);
}

for (const [name, variant] of [
  ['pypi:native', 'cp312-cp312-win_amd64.whl'],
  ['pypi:native', 'sdist.tar.gz'],
  ['maven:org.demo:demo', 'binary.jar'],
])
  test(`a step and a picked version keep ${variant}`, async () => {
    await open(name, variant);
    await shared.tare.page.keyboard.press(']');
    await expectSides(`1.1 · ${variant}`, `1.2 · ${variant}`);
    await pick('New version', '1.3');
    await expectSides(`1.1 · ${variant}`, `1.3 · ${variant}`);
  });

test('a release that lacks the chosen kind of file says so', async () => {
  await open('pypi:native', 'sdist.tar.gz');
  await pick('New version', '1.4');
  await expect(shared.tare.page.getByText('1.4 has no sdist.tar.gz, so another file is shown')).toBeVisible();
  await expectSides('1.0 · sdist.tar.gz', '1.4 · py3-none-any.whl');
});

test('a step onto such a release says so too', async () => {
  const variant = 'cp312-cp312-win_amd64.whl';
  await open('pypi:native', variant);
  await pick('New version', '1.3');
  await expectSides(`1.0 · ${variant}`, `1.3 · ${variant}`);
  await shared.tare.page.keyboard.press(']');
  await expect(shared.tare.page.getByText(`1.4 has no ${variant}, so another file is shown`)).toBeVisible();
});
