// Wherever a changed field makes the real tool install or run something else, the gate fails.
import { INSTALLERS, holdAgainst } from '../../fixtures/mutations';
import { stopServers } from '../../fixtures/registry-server';
import { check } from '../measure';
import { MANAGERS } from '../package-managers';
import { REAL_PROJECTS, withRealProject } from '../real-installs';

const [seed, count] = [Number(process.env.TARE_BENCH_SEED ?? 20_251), Number(process.env.TARE_BENCH_COUNT ?? 200)];

const cases = Object.keys(INSTALLERS).flatMap((tool) => [tool, `${tool} on ${REAL_PROJECTS[tool][0]}`]);
try {
  for (const name of cases) {
    if (!name.match(process.env.TARE_BENCH_ONLY ?? '')) continue;
    const before = { ...process.env };
    const setEnvironment = (key, value) => (process.env[key] = value);
    const options = { seed, count, confirmed: Math.ceil(count / 10), setEnvironment };
    const [tool] = name.split(' ');
    const generated = INSTALLERS[tool](MANAGERS[tool] ?? [tool]);
    const installer = name === tool ? generated : await withRealProject(tool, generated);
    const { usual, tried, silent, differing, escaped } = await holdAgainst(installer, options);
    for (const { path, edit, news } of escaped) console.log(`        ${path} brings ${news.join('; ')}:\n${edit}`);
    check(
      usual.length > 0 && differing > 0 && escaped.length === 0,
      `${name}: of ${tried} mutations, ${silent} need no approval. ${differing} were seen to install something else, and ${escaped.length} of those passed`,
    );
    for (const key of Object.keys(process.env)) if (!(key in before)) delete process.env[key];
    Object.assign(process.env, before);
  }
} finally {
  await stopServers();
}
