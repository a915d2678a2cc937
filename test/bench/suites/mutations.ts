// Wherever a changed field makes the real tool install or run something else, the gate fails.
import { INSTALLERS, holdAgainst } from '../../fixtures/mutations';
import { stopServers } from '../../fixtures/registry-server';
import { check } from '../measure';
import { MANAGERS } from '../package-managers';

const [seed, count] = [Number(process.env.TARE_BENCH_SEED ?? 20_251), Number(process.env.TARE_BENCH_COUNT ?? 200)];

for (const [name, installer] of Object.entries(INSTALLERS)) {
  if (!name.match(process.env.TARE_BENCH_ONLY ?? '')) continue;
  const before = { ...process.env };
  const setEnvironment = (key, value) => (process.env[key] = value);
  const options = { seed, count, confirmed: Math.ceil(count / 40), setEnvironment };
  const { usual, tried, silent, differing, escaped } = await holdAgainst(installer(MANAGERS[name] ?? [name]), options);
  for (const { path, text, news } of escaped) console.log(`        ${path} brings ${news.join('; ')}:\n${text}`);
  check(
    usual.length > 0 && differing > 0 && escaped.length === 0,
    `${name}: of ${tried} mutations, ${silent} need no approval. ${differing} were seen to install something else, and ${escaped.length} of those passed`,
  );
  for (const key of Object.keys(process.env)) if (!(key in before)) delete process.env[key];
  Object.assign(process.env, before);
}
await stopServers();
