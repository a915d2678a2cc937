// A real MCP client reviews a release, and reads all of its running code in under a twentieth of the patch's bytes.
import { copyFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { runningLines } from '../../../app/model/roles';
import { tare } from '../../fixtures/cli';
import { insideOf, mcpClient } from '../../fixtures/mcp';
import { scratchFolder } from '../../fixtures/scratch';
import { check, rounded } from '../measure';
import { fetchPair } from '../packages';

const [cwd, env] = [scratchFolder(), { TARE_HOME: scratchFolder() }];
const { client, pages } = await mcpClient(cwd, env);

for (const pair of ['wheel django 5.2.6 5.2.7', 'sdist django 5.2.6 5.2.7']) {
  const [before, after] = (await fetchPair(pair)).map((path) => {
    copyFileSync(path, join(cwd, basename(path)));
    return basename(path);
  });
  const sides = { old: before, new: after };
  const [answer, code] = [await pages('compare', sides), await pages('read_changes', sides)];
  const patch = await tare(['diff', before, after, '--patch'], { cwd, env });
  const { totals } = JSON.parse((await tare(['diff', before, after, '--json'], { cwd, env })).stdout);

  const read = insideOf(code)
    .split('\n')
    .filter((line) => /^[+-]/.test(line));
  const patched = new Set(patch.stdout.split('\n'));
  check(
    read.length === runningLines(totals.roles) && read.every((line) => patched.has(line)),
    `${pair}: the client read ${read.length} of ${runningLines(totals.roles)} running lines, each as the patch has it`,
  );
  const bytes = Buffer.byteLength([...answer, ...code].join(''));
  check(
    bytes * 20 < patch.bytes.length,
    `${pair}: ${bytes} bytes against the patch's ${patch.bytes.length}, 1/${rounded(patch.bytes.length / bytes, 0)} (under 1/20)`,
  );
}
await client.close();
