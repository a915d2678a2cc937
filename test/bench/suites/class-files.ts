// Every class of some real jars, read by Tare and by javap.
import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cachePath } from '../../../app/platform/store/cache';
import { tare } from '../../fixtures/cli';
import { javapFacts, readerFacts } from '../../fixtures/java-classes';
import { scratchFolder } from '../../fixtures/scratch';
import { check } from '../measure';
import { unpack } from '../packages';

const JARS = [
  ['com.fasterxml.jackson.core:jackson-core', '2.14.3', '2.15.0'],
  ['junit:junit', '3.8.1', '3.8.2'],
  ['com.squareup.okio:okio-jvm', '3.8.0', '3.9.0'],
];

for (const [name, from, to] of JARS) {
  const { stdout, stderr } = await tare(['diff', `maven:${name}@${from}`, `@${to}`, '--file', 'binary', '--json']);
  if (!stdout) throw new Error(stderr);
  const jar = join(scratchFolder(), 'classes.jar');
  copyFileSync(cachePath('content', JSON.parse(stdout).new.sha256), jar);
  const folder = unpack(jar);
  const paths = readdirSync(folder, { recursive: true })
    .filter((path) => /(?<!module-info)\.class$/.test(path))
    .map((path) => join(folder, path));
  const expected = javapFacts(paths);
  const wrong = paths.filter((path, index) => !isDeepStrictEqual(readerFacts(path), expected[index]));
  check(
    paths.length > 0 && wrong.length === 0,
    `${name} ${to}: ${wrong.length} of ${paths.length} classes differ from javap ${wrong[0] ?? ''}`,
  );
}
