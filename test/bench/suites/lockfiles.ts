// Lockfiles written by the real tools: the queue against the difference between the tools' own listings.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { tare } from '../../fixtures/cli';
import { RESAVINGS } from '../../fixtures/lockfiles';
import { folderOf } from '../../fixtures/scratch';
import { TOOLS, bundler } from '../lock-tools';
import { check } from '../measure';

const GEMS = {
  top: '---\n1.0 low:~> 1.0,gone:>= 0|\n2.0 low:~> 2.0,new:>= 0|\n',
  low: '---\n1.1 |\n2.10 |\n',
  gone: '---\n1.0 |\n',
  new: '---\n0.1 |\n',
};
const versions = Object.entries(GEMS).map(
  ([name, info]) => `${name} ${info.match(/^[\d.]+/gm)} ${createHash('md5').update(info).digest('hex')}\n`,
);
const index = {
  '/versions': `---\n${versions.join('')}`,
  ...Object.fromEntries(Object.entries(GEMS).map(([name, info]) => [`/info/${name}`, info])),
};
// The tools are run synchronously, so the index needs a process of its own.
const script = `const index = ${JSON.stringify(index)};
  const server = http.createServer(({ url }, response) => {
    const etag = '"' + require('crypto').createHash('md5').update(index[url] ?? '').digest('hex') + '"';
    response.writeHead(index[url] ? 200 : 404, { etag }).end(index[url]);
  }).listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;
const server = spawn(process.execPath, ['-e', script]);
const [port] = await once(server.stdout, 'data');

const only = (list, others) => [...new Set(list)].filter((row) => !others.includes(row)).toSorted();

async function queueOf(paths) {
  const { stdout, stderr } = await tare(['upgrades', ...paths, '--json', '--offline']);
  if (stdout === '') return stderr;
  const { upgrades } = JSON.parse(stdout);
  return ['old', 'new'].map((side) =>
    upgrades.flatMap((row) => (row[side] === null ? [] : `${row.name} ${row[side]}`)).toSorted(),
  );
}

for (const [name, tool] of Object.entries({ ...TOOLS, bundler: bundler(`http://127.0.0.1:${Number(port)}`) })) {
  try {
    const folders = [0, 1].map((side) => folderOf(tool.files(side)));
    folders.forEach((folder, side) => tool.lock(folder, side));
    const [before, after] = folders.map((folder) => tool.list(folder));
    const expected = [only(before, after), only(after, before)];
    const paths = folders.map((folder) => join(folder, tool.lockfile));
    const texts = paths.map((path) => readFileSync(path, 'utf8'));
    const wrong = [];
    for (const [way, save] of Object.entries(RESAVINGS)) {
      paths.forEach((path, side) => writeFileSync(path, save(texts[side])));
      const queue = await queueOf(paths);
      if (!isDeepStrictEqual(queue, expected))
        wrong.push(`${way}: ${JSON.stringify(queue)}, not ${JSON.stringify(expected)}`);
    }
    check(
      wrong.length === 0 && expected.flat().length > 0,
      `${name}: ${expected[0].length} versions out and ${expected[1].length} in, saved in ${Object.keys(RESAVINGS).length} ways ${wrong[0] ?? ''}`,
    );
  } catch (error) {
    check(false, `${name}: ${error.message} ${error.stdout ?? ''}`);
  }
}
server.kill();
