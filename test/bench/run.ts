// Usage: npm run bench [-- NAME…], where each name is a file in suites/.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../../app/platform/system/find-electron';
import { runWithDisplay } from '../../build/display';
import { removeScratch, scratchFolder } from '../fixtures/scratch';

const SUITES = readdirSync(join(import.meta.dirname, 'suites')).map((file) => file.replace(/\.ts$/, ''));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
const unknown = wanted.find((name) => !SUITES.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${SUITES.join(', ')}.`);

if (process.env.TARE_TEST_ELECTRON) {
  for (const name of wanted) {
    console.log(`\n# ${name}`);
    process.env.TARE_HOME = scratchFolder();
    try {
      await import(`./suites/${name}.ts`);
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
    removeScratch();
  }
} else {
  const env = { ...process.env, TARE_TEST_ELECTRON: findElectron(console.error) };
  process.exitCode = runWithDisplay(process.execPath, [...process.execArgv, ...process.argv.slice(1)], env);
}
