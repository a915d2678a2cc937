// By name from this machine's own registries, on the command line and in the window, beside files fetched apart.
import { npmPackage } from '../../fixtures/archives';
import { tare } from '../../fixtures/cli';
import { startRegistry } from '../../fixtures/registry-server';
import { scratchFolder } from '../../fixtures/scratch';
import { launchTare } from '../../fixtures/window';
import { check, rounded } from '../measure';
import { fetchPair } from '../packages';
import { TARBALL_PAIRS, WHEEL_PAIRS } from '../pairs';

async function seconds(work) {
  const start = performance.now();
  return [await work(), rounded((performance.now() - start) / 1000)];
}

async function stat(args, home) {
  const { code, stdout, stderr } = await tare(['diff', ...args], { env: { TARE_HOME: home } });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

for (const pair of [TARBALL_PAIRS[0], WHEEL_PAIRS[0]]) {
  const [kind, name, before, after] = pair.split(' ');
  const sides = [`${kind === 'npm' ? 'npm' : 'pypi'}:${name}@${before}`, `@${after}`];
  const home = scratchFolder();
  const local = await stat(await fetchPair(pair), home);
  const [cold, coldTime] = await seconds(() => stat(sides, home));
  const [offline, offlineTime] = await seconds(() => stat([...sides, '--offline'], home));
  const summary = cold.split('\n')[1];
  check(
    cold.startsWith(local) && offline === cold && cold.match(/, verified against/g)?.length === 2,
    `tare diff ${sides.join(' ')}: ${summary}, verified, as from local files; ${coldTime} s, offline ${offlineTime} s`,
  );

  const window = await launchTare({ isolated: false });
  await window.find(`${name} ${before} → ${after}`);
  const shown = (await window.totals.innerText({ timeout: 300_000 })).replace(/\s+/g, ' ');
  await window.app.close();
  const numbers = (text) => text.match(/\d[\d,]*/g).join(' ');
  check(numbers(shown) === numbers(summary), `${name} ${before} → ${after} in the window: ${shown}`);
}

const registry = await startRegistry();
const path = npmPackage('many', '1.0.0');
for (let index = 0; index < 5000; index++) registry.publish(path, 'many', `1.${(index * 7919) % 5000}.0`);
const window = await launchTare({ env: registry.env });
await window.find('npm:many');
const options = window.page.getByRole('option');
await window.page.getByRole('button', { name: 'Old version' }).waitFor();
const [, opening] = await seconds(async () => {
  await window.page.getByRole('button', { name: 'Old version' }).click();
  await options.first().waitFor();
});
const [, searching] = await seconds(async () => {
  await window.page.getByRole('combobox').fill('1.1234.');
  await options.filter({ hasText: '1.1234.0' }).waitFor();
});
console.log(`        a picker of 5,000 versions opens in ${opening} s, and searches in ${searching} s`);
await window.app.close();
await registry.stop();
