// What asking a checker costs, against what a person does instead: an install and a compile.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../../app/platform/paths';
import { CLI, NODE } from '../../fixtures/cli';
import { folderOf, scratchFolder } from '../../fixtures/scratch';
import { check, childSeconds, cpuOf, rounded, timeTare, timed } from '../measure';
import { MANAGERS } from '../package-managers';
import { fetchPair, unpack } from '../packages';
import { upgradeBranch } from '../upgrade-branches';

function upgraded() {
  const { cwd, upgrade } = upgradeBranch('satnaing/shadcn-admin', '4c15e003');
  upgrade();
  return cwd;
}

/** A process or a thread may end while it is being looked at. */
function attempt(read, otherwise) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

function kilobytesOf(pid) {
  const childrenOf = (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [];
  const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) => attempt(() => childrenOf(task), []));
  return children.reduce((sum, child) => sum + attempt(() => kilobytesOf(child), 0), own);
}

/** The CPU seconds of a command with all of its processes, and their peak memory together. */
async function costOf(args, cwd, home) {
  const before = childSeconds();
  const child = spawn(NODE, [CLI, ...args], { cwd, env: { ...process.env, TARE_HOME: home }, stdio: 'ignore' });
  let peak = 0;
  const look = setInterval(
    () =>
      (peak = Math.max(
        peak,
        attempt(() => kilobytesOf(child.pid), 0),
      )),
    200,
  );
  const [code] = await once(child, 'close');
  clearInterval(look);
  if (code !== 0) throw new Error(`tare ${args.join(' ')} exited with ${code}`);
  return { seconds: childSeconds() - before, megabytes: Math.round(peak / 1024) };
}

const [byHand, cwd, home] = [upgraded(), upgraded(), scratchFolder()];
const [node, ...pnpm] = MANAGERS.pnpm;
const usual = cpuOf(() => {
  timed(node, [...pnpm, 'install', '--ignore-scripts', '--store-dir', scratchFolder()], { cwd: byHand });
  timed(NODE, ['node_modules/typescript/bin/tsc', '-b'], { cwd: byHand });
});
console.log(`        pnpm install and tsc -b: ${rounded(usual, 1)} s of CPU`);
const QUEUE = ['upgrades', '--base', 'base', '--json'];
for (const [work, args, folder, limit] of [
  // Of one small package, so that nearly all of it is the checker's fetching and checking of the whole project.
  [
    'the checker, with an empty cache',
    ['diff', 'npm:@radix-ui/react-slot@1.2.3', '1.2.4', '--project', '.'],
    scratchFolder(),
    0.75,
  ],
  ['the queue, with an empty cache', QUEUE, home, 2.5],
  ['the queue again', QUEUE, home, 0.4],
]) {
  const { seconds, megabytes } = await costOf(args, cwd, folder);
  const ratio = seconds / usual;
  check(
    ratio <= limit && megabytes <= 1536,
    `${work}: ${rounded(seconds, 1)} s, ${rounded(ratio)} × (${limit}), ${megabytes} MB (1,536)`,
  );
}

const source = (at) => `import { z } from 'zod';
${at % 100 > 0 ? `import { parse as earlier } from './m${at - 1}';` : 'const earlier = (value: unknown) => ({ size: 0, value });'}
const schema = z.object({ id${at}: z.string().min(1), size: z.number(), tags: z.array(z.enum(['a', 'b'])) });
export function parse(value: unknown) {
  const { size, tags } = schema.parse(value);
  return { size: size + tags.length + earlier(value).size };
}
`;
const sides = await fetchPair('npm zod 3.24.1 3.24.2');
const project = folderOf({
  ...Object.fromEntries(
    Array.from({ length: 10_000 }, (_, at) => [`src/${Math.floor(at / 100)}/m${at}.ts`, source(at)]),
  ),
  'tsconfig.json': '{"compilerOptions":{"strict":true,"noEmit":true,"skipLibCheck":true,"module":"preserve"}}',
});
const own = cpuOf(() => timeTare('diff', ...sides, '--project', project));
cpSync(unpack(sides[1]), join(project, 'node_modules/zod'), { recursive: true });
const compiler = join(PROJECT_ROOT, 'node_modules/typescript-7/bin/tsc');
const twice = cpuOf(() => [1, 2].forEach(() => timed(NODE, [compiler], { cwd: project })));
check(
  own <= 1.3 * twice,
  `10,000 files: ${rounded(own, 1)} s, against ${rounded(twice, 1)} s for two runs of tsc 7: ${rounded(own / twice)} × (1.3)`,
);
